"""The introduction's hierarchy: an oracle of higher order is strictly more informative."""

from fractions import Fraction

from lemma_10 import alike, answer, fits

from axioms.lemmas import *
from axioms.oracles import consistent_set, noiseless_oracle


def ratios(k):
    return 1 / k, 1 / (k + 1)


def same_answer(k, a, b):
    return answer(a, b, 1, ratios(k)[0]) == answer(a, b, 1, ratios(k)[1])


@lemma(id=None)
def telling(k: Natural, a: Integer, b: Integer):
    """It takes k copies of the second point to outweigh the first."""
    return implies(k >= 1, implies(fits(a, b, k), same_answer(k, a, b)) & ~same_answer(k, -1, k))


@lemma(id=None, by=lambda k: [telling(k), by_logic(alike(k + 1, 1, *ratios(k)), -1, k)])
def hierarchy(k: Natural):
    return implies(k >= 1, alike(k, 1, *ratios(k)) & ~alike(k + 1, 1, *ratios(k)))


def the_running_oracles_agree(k):
    first, second = ((1, ratio) for ratio in ratios(Fraction(k)))
    weaker, stronger = (consistent_set(noiseless_oracle(first, k=order)) for order in (k, k + 1))
    return second in weaker and second not in stronger


claim(
    "utilities/hierarchy",
    says="""For every k ≥ 1, a (k + 1)-oracle tells the gaps (1, 1/k) from (1, 1/(k + 1)), and a
    k-oracle does not.""",
    summary="A (k + 1)-oracle tells apart some gaps that a k-oracle cannot.",
    expected="proved",
    by=hierarchy,
    also=exhaustive(
        the_running_oracles_agree, cases=lambda: range(1, 11), scope="running oracles, k = 1 to 10"
    ),
)

if __name__ == "__main__":
    run_script(__file__)
