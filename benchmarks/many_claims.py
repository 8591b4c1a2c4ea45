"""The time of `axioms verify` must grow with the number of claims in a script, not its square."""

import sys
import tempfile
from pathlib import Path

from measure import AXIOMS, measure, report

SCRIPT = """from axioms import *
(x,) = variables(Real, "x")
for k in range({}):
    more = step("more", [x], x + k + 1 > x, wrong_twin=x > k)
    claim(f"many/{{k}}", says="It is more.", expected="proved", by=proof(more))
"""

if __name__ == "__main__":
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        for count in (200, 800):
            (script := Path(folder, "many.py")).write_text(SCRIPT.format(count))
            run = measure(*AXIOMS, "verify", script)
            assert run.exit_code == 0
            seconds.append(run.seconds)
    few, many = seconds
    figure = f"{many:.1f} s against {few:.1f} s, or {many / few:.1f} times"
    sys.exit(0 if report("800 claims against 200", figure, "at most 5", many <= 5 * few) else 1)
