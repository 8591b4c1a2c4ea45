"""The speed and memory of the oracle algorithms. Each case runs in a process of its own."""

import sys
import time
from collections.abc import Callable
from fractions import Fraction
from math import log2
from random import Random

from measure import Run, measure, report

from axioms import InputError, oracles

MIB = 2**20
# How far a cost per unit may grow between two sizes and still count as linear.
SLACK = 1.5


def differences(n: int, seed: int = 0) -> list[Fraction]:
    random = Random(seed)
    return [Fraction(random.randint(-(10**6), 10**6), 10**6) for _ in range(n)]


def comptron(n: int, k: int) -> None:
    oracles.comptron(oracles.noiseless_oracle(differences(n), k=k))


def robust(n: int, k: int, seed: int) -> None:
    """Every predictor but the labels themselves, which would leave nothing to decide."""
    d = differences(n, seed)
    labels = "".join(str(int(each >= 0)) for each in d)
    predictors = [f for number in range(2**n) if (f := f"{number:0{n}b}") != labels]
    oracles.robust_estimator(oracles.consistent_set(oracles.noiseless_oracle(d, k=k)), predictors)


def refusal(n: int, k: int) -> None:
    try:
        oracles.consistent_set(oracles.noiseless_oracle(differences(n), k=k))
    except InputError:
        return
    sys.exit(f"n = {n} and k = {k} were not refused")


def run(case: str, *sizes: int, repeats: int = 1) -> Run:
    done = measure(sys.executable, __file__, case, *sizes, repeats=repeats)
    if done.exit_code:
        sys.exit(f"{case}{sizes} failed")
    return done


def main() -> int:
    sizes = [(1, 1024), (25_000, 1024), (100_000, 1024), (25_000, 2**30)]
    idle, small, large, deep = runs = [run("comptron", *each, repeats=2) for each in sizes]
    # A run's output is the processor time of its case alone, without Python's start.
    unit = {x: float(x.output) / (n * log2(k)) for x, (n, k) in zip(runs, sizes, strict=True)}
    held = {x: (x.peak_bytes - idle.peak_bytes) / n for x, (n, _) in zip(runs, sizes, strict=True)}
    slowest = max(run("robust", 6, 4, seed).seconds for seed in range(10))
    refused = run("refusal", 10, 1024, repeats=2).seconds
    figure = f"{large.seconds:.1f} s, {large.peak_bytes / MIB:.0f} MiB"
    met = [report("Comptron, n = 100,000, k = 1,024", figure, "30 s", large.seconds <= 30)]
    for what, ratio in {
        "time per n·log k, n = 100,000 against 25,000": unit[large] / unit[small],
        "time per n·log k, k = 2^30 against 2^10": unit[deep] / unit[small],
        "memory per point, n = 100,000 against 25,000": held[large] / held[small],
    }.items():
        met.append(report(what, f"{ratio:.2f}", f"at most {SLACK}", ratio <= SLACK))
    figure = f"{deep.peak_bytes / MIB:.0f} MiB"
    met += [
        report("memory, n = 25,000, k = 2^30", figure, "128 MiB", deep.peak_bytes <= 128 * MIB),
        report("p_rob, n = 6, k = 4, slowest of 10", f"{slowest:.2f} s", "2 s", slowest <= 2),
        report("p_rob refuses n = 10, k = 1,024", f"{refused:.2f} s", "1 s", refused <= 1),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    if len(sys.argv) == 1:
        sys.exit(main())
    cases: dict[str, Callable[..., None]] = {x.__name__: x for x in (comptron, robust, refusal)}
    started = time.process_time()
    cases[sys.argv[1]](*map(int, sys.argv[2:]))
    print(time.process_time() - started)
