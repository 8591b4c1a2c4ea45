"""How many queries `robust_choice` asks, and how long a person waits for `axioms choose`."""

import builtins
import io
import re
import sys
import time
from contextlib import redirect_stderr
from fractions import Fraction
from itertools import pairwise, product
from math import hypot
from pathlib import Path
from random import Random
from statistics import median

from measure import report

from axioms import choose, oracles

INSTANCES = 41
PACS = Path(__file__).parent.parent / "examples/pacs.csv"


def queries(n: int, k: int, size: int, seed: int) -> tuple[int, int]:
    """Those of `robust_choice` and of Comptron."""
    random = Random(seed)
    d = [Fraction(random.randint(-1000, 1000), 1000) for _ in range(n)]
    predictors = [f"{x:0{n}b}" for x in random.sample(range(2**n), size)]
    shares = [random.randint(5, 20) for _ in range(n)]
    weights = [Fraction(x, sum(shares)) for x in shares]
    oracle = oracles.noiseless_oracle(d, k=k)
    found = oracles.robust_choice(oracle, predictors, weights=weights)
    return found.queries, oracles.comptron(oracle).queries


def every_query(n: int, k: int) -> int:
    oracle = oracles.noiseless_oracle([1] * n, k=k)
    oracles.consistent_set(oracle)
    return oracle.queries


def longest_wait(seed: int, *, all_could_win: bool) -> float:
    """Processor seconds, at 100 models in 8 environments. On a sphere, every model can be best."""
    random = Random(seed)
    rows = [[random.uniform(10, 90) for _ in range(8)] for _ in range(100)]
    rows = [[100 * x / hypot(*row) for x in row] for row in rows] if all_could_win else rows
    table = {f"m{f}": [f"{x:.2f}" for x in row] for f, row in enumerate(rows)}
    weights = {name: random.randint(10, 100) for name in "ABCDEFGH"}
    shown, moments = io.StringIO(), [time.process_time()]

    def answer() -> str:
        moments.append(time.process_time())
        sides = re.findall(r"Which is better: (.*), or (.*)\?", shown.getvalue())[-1]
        terms = (re.findall(r"(\d+) points? more on (\w)", side) for side in sides)
        a, b = (sum(int(x) * weights[name] for x, name in each) for each in terms)
        return "a" if a > b else "b" if a < b else "="

    builtins.input = answer
    with redirect_stderr(shown):
        choose(table, higher_is_better=True, k=4, environments=list(weights))
    return max(later - earlier for earlier, later in pairwise(moments))


def first_question(models: int, n: int) -> float:
    """Processor seconds until it is asked, on a table of random scores."""
    draw, moments = Random(0).uniform, [time.process_time()]
    table = [[f"{draw(0, 100):.1f}" for _ in range(n)] for _ in range(models)]

    def leave() -> str:
        moments.append(time.process_time())
        raise EOFError

    builtins.input = leave
    with redirect_stderr(io.StringIO()):
        choose(table, higher_is_better=True)
    return moments[1] - moments[0]


def main() -> int:
    met = []
    for n, k, size, target in (6, 4, 10, 25), (8, 5, 20, 45):
        asked, halving = zip(*(queries(n, k, size, seed) for seed in range(INSTANCES)), strict=True)
        figure = f"median {median(asked)}, most {max(asked)}"
        others = f"Comptron {max(halving)}, p_rob {every_query(n, k):,}"
        what = f"queries at n = {n}, k = {k}, {size} predictors"
        met.append(report(what, f"{figure} ({others})", str(target), median(asked) <= target))
    random = Random(0)
    weights = [[random.randint(1, top) for _ in range(4)] for top in (5, 100) * 25]
    most = max(
        choose(PACS, higher_is_better=True, k=k, weights=each).queries
        for k, each in product((2, 3, 4), weights)
    )
    met.append(report("questions on PACS, k ≤ 4", f"at most {most}", "20", most <= 20))
    for what, all_could_win in ("random scores", False), ("every model could win", True):
        wait = max(longest_wait(seed, all_could_win=all_could_win) for seed in range(2))
        met.append(report(f"longest wait, {what}", f"{wait:.2f} s", "1 s", wait < 1))
    wait, what = first_question(2_000, 40), "first question, {:,} models in 40 environments"
    met.append(report(what.format(2_000), f"{wait:.1f} s", "10 s", wait < 10))
    report(what.format(5_000), f"{first_question(5_000, 40):.1f} s", "none", True)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
