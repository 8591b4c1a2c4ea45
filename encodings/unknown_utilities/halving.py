"""The invariant behind Lemma 4: each round halves an interval, by a query that the oracle takes."""

from fractions import Fraction

from algorithm_1 import brackets, copies, estimate, gap, halved, interval, k, positive, u_max
from hypothesis import strategies

from axioms.lemmas import *
from axioms.oracles import Oracle, comptron_rounds, noiseless_oracle

# The estimate after round t, times 2^t.
numerator = sequence(
    "numerator",
    Integer,
    1,
    lambda t, j: where(
        estimate(t + 1, gap, u_max, k) == estimate(t, gap, u_max, k), 2 * j, 2 * j - 1
    ),
    of=[gap, u_max, k],
)


@lemma(id=None)
def dyadic(t: Natural, gap: Real, u_max: Real, k: Natural):
    """The estimate after round t is a whole number of widths."""
    j = numerator(t, gap, u_max, k)
    return (estimate(t, gap, u_max, k) == j / 2**t) & (j >= 1) & (j <= 2**t)


def copies_after(t, gap, u_max, k):
    """λ, in round t + 1."""
    return copies(estimate(t, gap, u_max, k), 1 / 2 ** (t + 1), k)


def closed_form(t, to_come, gap, u_max, k):
    return 2**to_come * (2 * numerator(t, gap, u_max, k) - 1)


def is_whole(λ):
    return some(Integer, lambda count: count == λ)


@lemma(id=None, by=lambda t, gap, u_max, k: dyadic(t, gap, u_max, k))
def query_fits(t: Natural, to_come: Natural, gap: Real, u_max: Real, k: Natural):
    λ, count = copies_after(t, gap, u_max, k), closed_form(t, to_come, gap, u_max, k)
    return implies(k == 2 * 2 ** (t + 1 + to_come), (count == λ) & (λ >= 1) & (k / 2 + λ <= k))


def hints(k, T, t, gap, u_max):
    run, to_come = (gap, u_max, k), T - t - 1
    yield from (interval(t, *run), query_fits(t, to_come, *run), positive(T))
    yield by_logic(is_whole(copies_after(t, *run)), closed_form(t, to_come, *run))


@lemma(id=None, by=hints)
def halving(k: Natural, T: Natural, t: Natural, gap: Real, u_max: Real):
    λ = copies_after(t, gap, u_max, k)
    return implies(
        (k == 2 * 2**T) & (t <= T) & (gap >= 0) & (gap <= u_max),
        brackets(estimate(t, gap, u_max, k), 1 / 2**t, gap, u_max)
        & implies(t < T, is_whole(λ) & (λ >= 1) & (k / 2 + λ <= k)),
    )


def the_code_follows_the_formulas(d: list[Fraction], T: int) -> bool:
    """Round by round, the running Comptron asks the queries and holds the estimates above."""
    k, gaps, asked = 2 * 2**T, list(map(abs, d)), []
    truth = noiseless_oracle(d, k=k)
    first, *rounds = comptron_rounds(Oracle(lambda c: asked.append(c) or truth(c), n=len(d), k=k))
    sign = [1 if each >= 0 else -1 for each in d]
    top, queries, model = gaps.index(max(gaps)), iter(asked[first.queries :]), [1] * len(d)
    for number, state in enumerate(rounds, 1):
        width = Fraction(1, 2**number)
        for i, own in enumerate(gaps):
            expected = {i: sign[i] * k // 2}
            expected[top] = expected.get(top, 0) - sign[top] * copies(model[i], width, Fraction(k))
            model[i] = halved(model[i], width, own, gaps[top], Fraction(k))
            holds = state.estimates[i] == model[i] and brackets(model[i], width, own, gaps[top])
            if next(queries, None) != expected or not holds:
                return False
    return len(rounds) == T


# Sixteenths fall on the thresholds, and tie with each other.
difference = strategies.integers(-16, 16).map(lambda top: Fraction(top, 16))

claim(
    "utilities/halving",
    says="""For all k = 2^(T + 1) and t ≤ T: after round t of Comptron, each gap is at most its
    estimate and at least that less u_max/2^t. In each round λ is a positive whole number, and the
    query's k/2 + λ items are at most k.""",
    summary="After round t of Comptron, each estimate is within u_max/2^t above its gap.",
    expected="proved",
    by=halving,
    also=sampled(
        the_code_follows_the_formulas,
        given={
            "d": strategies.lists(difference, min_size=1, max_size=4),
            "T": strategies.integers(0, 9),
        },
        scope="the running Comptron and oracle, up to n = 4 and k = 1,024",
    ),
)

if __name__ == "__main__":
    run_script(__file__)
