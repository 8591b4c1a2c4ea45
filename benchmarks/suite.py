"""Whole processes of `axioms verify` on both papers, and of `axioms atlas` on a dozen axioms."""

import sys

from measure import AXIOMS, measure, report

DOZEN = "alpha beta PO IIH IR CI gamma quasi-transitivity acyclicity anonymity neutrality no-veto"
BUDGETS = {
    "verify, both papers": (["verify"], 30),
    "atlas, a dozen axioms at (2, 3) and (3, 3)": (["atlas", *DOZEN.split(), "-n", "2-3"], 300),
}

if __name__ == "__main__":
    met = []
    for what, (command, seconds) in BUDGETS.items():
        run = measure(*AXIOMS, *command, "--jobs", 2)
        in_time = run.exit_code == 0 and run.seconds <= seconds
        met.append(report(what, f"{run.seconds:.1f} s", f"all decided in {seconds} s", in_time))
    sys.exit(0 if all(met) else 1)
