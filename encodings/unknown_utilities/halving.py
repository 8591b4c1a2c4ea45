"""The invariant behind Lemma 4: each round halves an interval, by a query that the oracle takes."""

from fractions import Fraction

from algorithm_1 import T, brackets, copies, estimate, gap, halved, interval, k, positive, t, u_max
from hypothesis import strategies

from axioms import *
from axioms.oracles import Oracle, comptron_rounds, noiseless_oracle

(s,) = variables(Natural, "s")
(j,) = variables(Integer, "j")
x, p, most = variables(Real, "x p most")
current = estimate(t, gap, u_max, k)
# The estimate after round t, times 2^t.
numerator = sequence(
    "numerator",
    Integer,
    1,
    lambda t, j: where(
        estimate(t + 1, gap, u_max, k) == estimate(t, gap, u_max, k), 2 * j, 2 * j - 1
    ),
)

lowered = identity(
    "lowering an estimate",
    [t, j],
    j / 2**t - 1 / 2 ** (t + 1) == (2 * j - 1) / 2 ** (t + 1),
)
kept = identity("keeping an estimate", [t, j], j / 2**t == 2 * j / 2 ** (t + 1))
dyadic = induction(
    "the estimate after round t is a whole number of widths",
    [t, gap, u_max, k],
    (current == numerator(t) / 2**t) & (numerator(t) >= 1) & (numerator(t) <= 2**t),
    on=t,
    by=[lowered(t, numerator(t)), kept(t, numerator(t)), positive(t)],
)

# In round t + 1 there are s rounds still to come.
whole = identity(
    "λ in closed form",
    [t, s, j],
    copies(j / 2**t, 1 / 2 ** (t + 1), 2 * 2 ** (t + 1 + s)) == 2**s * (2 * j - 1),
)
doubled = identity("k/2 in closed form", [t, s], 2 ** (t + 1 + s) == 2**s * (2 * 2**t))
product = step(
    "a smaller factor gives a smaller product",
    [p, x, most],
    implies((p >= 1) & (x >= 1) & (x <= most), (p * x >= 1) & (p * x <= p * most)),
)
λ, to_come = copies(current, 1 / 2 ** (t + 1), k), T - t - 1
whole_number = some(Integer, lambda count: count == λ)
fits = step(
    "λ is a whole number, and the query fits k",
    [k, T, t, gap, u_max],
    implies((k == 2 * 2**T) & (t < T), whole_number & (λ >= 1) & (k / 2 + λ <= k)),
    by=[
        dyadic(t, gap, u_max, k),
        whole(t, to_come, numerator(t)),
        doubled(t, to_come),
        product(2**to_come, 2 * numerator(t) - 1, 2 * 2**t),
        positive(t),
        positive(to_come),
        by_logic(whole_number, 2**to_come * (2 * numerator(t) - 1)),
    ],
)
halving = step(
    "halving",
    [k, T, t, gap, u_max],
    implies(
        (k == 2 * 2**T) & (t <= T) & (gap >= 0) & (gap <= u_max),
        brackets(current, 1 / 2**t, gap, u_max)
        & implies(t < T, whole_number & (λ >= 1) & (k / 2 + λ <= k)),
    ),
    by=[interval(t, gap, u_max, k), fits(k, T, t, gap, u_max), positive(T)],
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
    expected="proved",
    by=proof(halving, example=(T == 1) & (t == 0)),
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
