"""Writing proofs in Lean, and Lean's time and memory on them. `lean` must be on the path.

python benchmarks/lean.py             Theorem 1, its certificate at (2, 3), and Arrow's theorem
python benchmarks/lean.py --large     those, and the largest files that we know, in half an hour
python benchmarks/lean.py --all       every proved claim and wording too, which takes many minutes
"""

import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import AXIOMS, GIB, measure, report

ROOT = Path(__file__).parent.parent
STANDARD = "'verified' depends on axioms: [propext, Classical.choice, Quot.sound]"
REWORDED = (
    "alpha beta PO arrow-independence CI",
    "warp PO arrow-independence CI",
    "alpha beta PO IIH shifts scales CI",
    "alpha beta PO one-risk-at-a-time one-environment CI",
    "warp PO IIH IR CI",
    "alpha beta PO IIH any-slope CI",
)

LARGE_CLAIMS = ("gibbard-satterthwaite", "wilson", "mas-colell-sonnenschein")
MAY = "IIH IR anonymity neutrality positive-responsiveness --not simple-majority"
FAIR = "anonymity strong-pareto pareto-indifference"
LARGE_SEARCHES = {
    "Mas-Colell and Sonnenschein": "acyclicity PO IIH IR positive-responsiveness no-veto -n 4",
    "Sen": "acyclicity PO minimal-liberalism -n 3 -m 4 --domain tie-free",
    "May": f"{MAY} -n 6 -m 2 --load {ROOT / 'encodings/classical/may.py'}",
    "reinforcement": "ordinality anonymity condorcet reinforcement -n 8 --domain tie-free",
    "leximax": f"alpha beta IIH hammond-equity {FAIR} --not is:leximax -n 3",
}


def checked(what, file, seconds=None):
    run = measure("lean", "--threads=1", file)
    accepted = run.exit_code == 0 and run.output.strip().endswith(STANDARD)
    within = not seconds or (run.seconds <= seconds and run.peak_bytes <= 2 * GIB)
    figure = f"{run.seconds:.1f} s, {run.peak_bytes / GIB:.2f} GiB" if accepted else "rejected"
    target = "accepted" + (f" in {seconds} s and 2 GiB" if seconds else "")
    return report(f"Lean on {what}", figure, target, accepted and within)


def written(what, *command):
    run = measure(*AXIOMS, *command)
    notes = set(re.findall(r"^no (?:lean|Lean file for (\S+)):", run.output, re.MULTILINE))
    figure = f"{run.seconds:.1f} s, refused: {', '.join(sorted(notes)) or len(notes)}"
    met = not run.exit_code and not notes
    return report(f"deciding and writing {what}", figure, "none refused", met)


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        folder = Path(name)
        theorem, certificate = folder / "collective/theorem-1.lean", folder / "certificate.lean"
        six = ["alpha", "beta", "PO", "IIH", "IR", "CI"]
        met = [
            written("Theorem 1", "verify", "collective/theorem-1", "--lean", folder),
            checked("Theorem 1", theorem, 60),
            written("its certificate", "search", *six, "--lean", certificate),
            checked("its certificate", certificate),
            written("Arrow's theorem, lifted", "verify", "classical/arrow", "--lean", folder),
            checked("Arrow's theorem, lifted", folder / "classical/arrow.lean", 60),
        ]
        for name in LARGE_CLAIMS if "--large" in sys.argv else ():
            met.append(written(name, "verify", f"classical/{name}", "--lean", folder))
            met.append(checked(f"{name}, lifted", folder / f"classical/{name}.lean"))
        for name, question in LARGE_SEARCHES.items() if "--large" in sys.argv else ():
            met.append(written(name, "search", *question.split(), "--lean", certificate))
            met.append(checked(name, certificate))
        if "--all" in sys.argv:
            every = folder / "all"
            met.append(written("every claim", "verify", ROOT / "encodings", "--lean", every))
            met += [checked(x.relative_to(every), x) for x in sorted(every.rglob("*.lean"))]
            for question in REWORDED:
                words = [*question.split(), "--load", ROOT / "tests/wordings.py"]
                met.append(written(question, "search", *words, "--lean", certificate))
                met.append(checked(question, certificate))
    sys.exit(0 if all(met) else 1)
