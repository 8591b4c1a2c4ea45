"""The introduction's hierarchy: an oracle of higher order is strictly more informative."""

from fractions import Fraction

from lemma_10 import alike, answer, apart, fits

from axioms import *
from axioms.oracles import consistent_set, noiseless_oracle

(k,) = variables(Natural, "k")
a, b = variables(Integer, "a b")
x, y, z = variables(Real, "x y z")


def ratios(k):
    return 1 / k, 1 / (k + 1)


def same_answer(a, b, k):
    return answer(a, b, 1, ratios(k)[0]) == answer(a, b, 1, ratios(k)[1])


too_short = step(
    "fewer than k copies of the second point never outweigh the first",
    [x, y, z],
    implies((z >= 1) & apart(x) & fits(x, y, z), same_answer(x, y, z)),
    wrong_twin=implies((z >= 1) & apart(x) & fits(x, y, z + 1), same_answer(x, y, z)),
)
long_enough = step("k copies do, at one ratio only", [z], implies(z >= 1, ~same_answer(-1, z, z)))
each_query = step(
    "no k-query separates the ratios",
    [k, a, b],
    implies((k >= 1) & fits(a, b, k), same_answer(a, b, k)),
    by=[too_short(a, b, k)],
)
hierarchy = step(
    "a (k + 1)-oracle separates more",
    [k],
    implies(k >= 1, alike(k, 1, *ratios(k)) & ~alike(k + 1, 1, *ratios(k))),
    by=[each_query(k), long_enough(k), by_logic(alike(k + 1, 1, *ratios(k)), -1, k)],
)


def the_running_oracles_agree(k):
    first, second = ((1, ratio) for ratio in ratios(Fraction(k)))
    weaker, stronger = (consistent_set(noiseless_oracle(first, k=order)) for order in (k, k + 1))
    return second in weaker and second not in stronger


claim(
    "utilities/hierarchy",
    says="""For every k ≥ 1, a (k + 1)-oracle tells the gaps (1, 1/k) from (1, 1/(k + 1)), and a
    k-oracle does not.""",
    expected="proved",
    by=proof(hierarchy, example=k == 1),
    also=exhaustive(
        the_running_oracles_agree, cases=lambda: range(1, 11), scope="running oracles, k = 1 to 10"
    ),
)

if __name__ == "__main__":
    run_script(__file__)
