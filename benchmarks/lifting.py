"""Whole processes of `axioms search --all-sizes`, on known theorems, some true at one size only."""

import json
import sys
from pathlib import Path

from measure import AXIOMS, measure, report

# For a direction that is settled, and for one that no method fits.
SECONDS, SECONDS_IF_OPEN = 30, 10
ROOT = Path(__file__).parent.parent
OWN_AXIOMS = ["examples/my_axioms.py", "tests/wordings.py", "benchmarks/lifted_axioms.py"]
VOTING = "--domain tie-free ordinality single-valued onto non-dictatorship"
# Each search, and what is expected for more environments and for more hypotheses.
CASES = {
    "Theorem 1": ("alpha beta PO IIH IR CI", "proved", "proved"),
    "anonymity for CI": ("alpha beta PO IIH IR anonymity", "proved", "proved"),
    "Gibbard's oligarchy": ("quasi-transitivity PO IIH IR no-veto", "proved", "proved"),
    "Sen": ("--domain tie-free acyclicity PO minimal-liberalism", "proved", "proved"),
    "Wilson": (
        "alpha beta IIH IR non-imposition non-null CI no-inverse-dictator",
        "proved",
        "proved",
    ),
    "Mas-Colell and Sonnenschein": (
        "-n 4 acyclicity PO IIH IR positive-responsiveness no-veto",
        "proved",
        "proved",
    ),
    "Gibbard–Satterthwaite": (f"{VOTING} strategy-proofness", "proved", "proved"),
    "Muller–Satterthwaite": (f"{VOTING} monotonicity", "proved", "proved"),
    "Eliaz": ("--domain tie-free transitivity PO preference-reversal CI", "proved", "proved"),
    "Hansson": ("transitivity IIH ordinality anonymity neutrality non-null", "proved", "proved"),
    "Brandt, Saile and Stricker": (
        "-n 3 margin-based efficient kelly-strategy-proofness",
        "proved",
        "proved",
    ),
    "the mean under rescaling": ("is:mean IR", "proved", "proved"),
    "transfers without levels": (
        "alpha beta IIH unit-comparability pigou-dalton",
        "proved",
        "proved",
    ),
    "equity without levels": (
        "alpha beta IIH unit-comparability hammond-equity PO",
        "open",
        "proved",
    ),
    "Gärdenfors": ("-n 3 ordinality anonymity neutrality condorcet sure-thing", "proved", "open"),
    "reinforcement": (
        "--domain tie-free -n 8 ordinality anonymity condorcet reinforcement",
        "proved",
        "open",
    ),
    "Blau and Deb": ("-n 3 acyclicity neutral-and-monotone no-veto", "false", "proved"),
    "near-unanimity": ("-n 3 acyclicity near-unanimity", "false", "proved"),
    "neutrality and no veto": ("alpha PO IIH IR neutrality no-veto", "false", "proved"),
}

if __name__ == "__main__":
    met = []
    for what, (words, *expected) in CASES.items():
        loads = (word for each in OWN_AXIOMS for word in ("--load", ROOT / each))
        run = measure(*AXIOMS, "search", *words.split(), "--all-sizes", "--json", *loads)
        directions = json.loads(run.output)["lifted"]["directions"].values()
        found = [each["verdict"] for each in directions]
        figure, target = (" and ".join(each) for each in (found, expected))
        most = SECONDS_IF_OPEN if "open" in expected else SECONDS
        in_time = found == expected and run.seconds <= most
        met.append(
            report(what, f"{figure} in {run.seconds:.1f} s", f"{target} in {most} s", in_time)
        )
    sys.exit(0 if all(met) else 1)
