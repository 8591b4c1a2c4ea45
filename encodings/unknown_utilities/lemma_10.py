"""Lemma 10: a k-oracle cannot tell apart two gaps that are both just below a third.

On two points a query is a pair of integers (a, b) with |a| + |b| ≤ k. With d and e for
u(x, 1) − u(x, 0) at the two points, the answer is whether a·d + b·e ≥ 0. The gaps are |d| and |e|.
"""

from axioms.lemmas import *
from axioms.oracles import noiseless_oracle


def fits(a, b, k):
    return abs(a) + abs(b) <= k


def answer(a, b, d, e):
    return a * d + b * e >= 0


def alike(k, d, e1, e2):
    """No k-query tells the utility (d, e1) from the utility (d, e2)."""
    return every(
        Integer, lambda a, b: implies(fits(a, b, k), answer(a, b, d, e1) == answer(a, b, d, e2))
    )


@axiom("Lemma 10")
def as_printed(k: Natural, d: Real, e1: Real, e2: Real, a: Integer, b: Integer) -> Formula:
    near = [((1 - 1 / k) * d <= e) & (e <= d) for e in (e1, e2)]
    premise = (k >= 2) & (d > 0) & (d <= 1) & near[0] & near[1] & fits(a, b, k)
    return implies(premise, answer(a, b, d, e1) == answer(a, b, d, e2))


def ask_both(k, d, e1, e2, a, b):
    first, second = (noiseless_oracle([d, e], k=k)({0: a, 1: b}) for e in (e1, e2))
    return first != second and (
        f"Asked the query ({a}, {b}), a running {k}-oracle answers {int(first)} with the gaps "
        f"({d}, {e1}) and {int(second)} with the gaps ({d}, {e2})."
    )


claim(
    "utilities/lemma-10",
    says="""If two utilities have the same gap at x1, and at x2 each has a gap from 1 − 1/k to 1
    times that, ends included, then a k-oracle answers every query on x1 and x2 alike.""",
    summary="On two points, a k-oracle cannot tell apart two ratios of gaps in [1 − 1/k, 1].",
    expected="refuted",
    by=counterexample(as_printed, reproduce=ask_both),
    note="""An edge case: it fails where the gaps tie. The prose before the lemma gives the open
    interval, and Theorem 9 uses only points inside it.""",
    repairs=["utilities/lemma-10-repaired", "utilities/lemma-10-sharp"],
)


def inside(q, d, e):
    return ((q - 1) * d < q * e) & (e < d)


def both(holds, d, e1, e2):
    """The two utilities have the same labels, and this holds of the gaps of each."""
    return ((e1 >= 0) == (e2 >= 0)) & holds(abs(d), abs(e1)) & holds(abs(d), abs(e2))


@lemma(id=None)
def outweighs(more: Real, fewer: Real, q: Real, d: Real, e: Real):
    """One more copy of the smaller gap is enough, in a short query."""
    counts = (fewer >= 0) & (fewer <= q - 1) & (more >= fewer + 1)
    return implies(counts & inside(q, d, e), more * e > fewer * d)


@lemma(id=None, by=lambda a, b, q, d, e: [outweighs(b, -a, q, d, e), outweighs(-b, a, q, d, e)])
def more_copies_win(a: Integer, b: Integer, q: Natural, d: Real, e: Real):
    """So the answer depends on the query alone."""
    by_counting = (a + b > 0) | ((a + b == 0) & (b <= 0))
    return implies(
        (q >= 1) & fits(a, b, 2 * q) & inside(q, d, e), answer(a, b, d, e) == by_counting
    )


def with_any_labels(a, b, q, d, e1, e2):
    """A label of 0 only turns a count round."""
    for e in (e1, e2):
        yield more_copies_win(where(d >= 0, a, -a), where(e >= 0, b, -b), q, abs(d), abs(e))


@lemma(id=None, by=with_any_labels)
def each_query(k: Natural, q: Natural, d: Real, e1: Real, e2: Real, a: Integer, b: Integer):
    near = both(lambda d, e: inside(q, d, e), d, e1, e2)
    premise = (q >= 1) & (k <= 2 * q) & near & fits(a, b, k)
    return implies(premise, answer(a, b, d, e1) == answer(a, b, d, e2))


@lemma(id=None, by=lambda k, q, d, e1, e2: each_query(k, q, d, e1, e2))
def wide(k: Natural, q: Natural, d: Real, e1: Real, e2: Real):
    near = both(lambda d, e: inside(q, d, e), d, e1, e2)
    return implies((q >= 1) & (k <= 2 * q) & near, alike(k, d, e1, e2))


@lemma(id=None, by=lambda k, d, e1, e2: wide(k, k - 1, d, e1, e2))
def repaired(k: Natural, d: Real, e1: Real, e2: Real):
    near = both(lambda d, e: ((1 - 1 / k) * d <= e) & (e < d), d, e1, e2)
    return implies((k >= 2) & near, alike(k, d, e1, e2))


@lemma(id=None, by=lambda k, d, e1, e2: wide(k, k, d, e1, e2))
def as_in_the_prose(k: Natural, d: Real, e1: Real, e2: Real):
    near = both(lambda d, e: ((1 - 1 / k) * d < e) & (e < d), d, e1, e2)
    return implies((k >= 1) & near, alike(k, d, e1, e2))


claim(
    "utilities/lemma-10-repaired",
    says="""If two utilities have the same labels and the same gap at x1, and the ratios of their
    gaps at x2 to that gap lie in [1 − 1/k, 1), then a k-oracle answers every query on x1 and x2
    alike, for all k ≥ 2. With the open interval this holds for all k ≥ 1.""",
    summary="""On two points with given labels and first gap, a k-oracle with k ≥ 2 cannot tell
    apart two ratios in [1 − 1/k, 1).""",
    expected="proved",
    by=[repaired, as_in_the_prose],
)


def just_one_inside(q, d, e1, e2):
    return ((e1 >= 0) == (e2 >= 0)) & inside(q, abs(d), abs(e1)) & ~inside(q, abs(d), abs(e2))


def testing_the_ends(q, d, e1):
    """Two queries, each turned to suit the labels."""
    return [(where(d >= 0, a, -a), where(e1 >= 0, b, -b)) for a, b in [(-1, 1), (q - 1, -q)]]


@lemma(id=None)
def beyond_an_end(q: Real, d: Real, e1: Real, e2: Real):
    upper, lower = (answer(*c, d, e1) != answer(*c, d, e2) for c in testing_the_ends(q, d, e1))
    return implies(just_one_inside(q, d, e1, e2), upper | lower)


def both_queries_fit(k, q, d, e1, e2):
    yield beyond_an_end(q, d, e1, e2)
    yield from (by_logic(alike(k, d, e1, e2), *c) for c in testing_the_ends(q, d, e1))


@lemma(id=None, by=both_queries_fit)
def no_further(k: Natural, q: Natural, d: Real, e1: Real, e2: Real):
    premise = (k >= 2) & (q >= 1) & (2 * q <= k + 1) & just_one_inside(q, d, e1, e2)
    return implies(premise, ~alike(k, d, e1, e2))


claim(
    "utilities/lemma-10-sharp",
    says="""Let q = ⌊(k + 1)/2⌋, and take two utilities with the same labels and the same gap at x1.
    For all k ≥ 1, a k-oracle answers every query on x1 and x2 alike if the ratios of their gaps at
    x2 to that gap both lie in ((q − 1)/q, 1). For k ≥ 2 it tells them apart if just one does.""",
    summary="""On two points with given labels and first gap, a k-oracle cannot tell apart two
    ratios in (1 − 1/⌈k/2⌉, 1).""",
    expected="proved",
    by=[wide, no_further],
)

if __name__ == "__main__":
    run_script(__file__)
