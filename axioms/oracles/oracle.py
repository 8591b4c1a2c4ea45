"""The k-comparison oracle (equation 5), for two labels.

With d_i = u(x_i, 1) − u(x_i, 0), a query is an integer vector c with Σ|c_i| ≤ k, and its answer is
whether c·d ≥ 0. A query maps positions to their counts, so it is never expanded to k items.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random

from axioms.errors import InputError, require_whole_number
from axioms.oracles.numbers import Numeric, fractions, noise_level

Query = Mapping[int, int]
MOST_ORDER = 2**62
MOST_POINTS = 10_000_000


class Oracle:
    """Any callable as an oracle of order k on n points. It counts queries and refuses long ones."""

    def __init__(self, answer: Callable[[Query], bool], *, n: int, k: int) -> None:
        if not callable(answer):
            raise InputError(f"an oracle needs a function that answers queries, not {answer!r:.60}")
        require_whole_number("n", n, 1, MOST_POINTS)
        require_whole_number("k", k, 1, MOST_ORDER)
        self._answer, self.n, self.k = answer, n, k
        self.queries = 0

    def __call__(self, query: Query) -> bool:
        if not hasattr(query, "items"):
            raise InputError(f"a query maps positions to counts, as in {{0: 2}}, not {query!r:.60}")
        length = 0
        for i, count in query.items():
            if not (isinstance(i, int) and isinstance(count, int) and 0 <= i < self.n):
                raise InputError(f"a query maps positions below {self.n} to integers, not {query}")
            length += abs(count)
        self._require_fit(length)
        self.queries += 1
        answer = self._answer(query)
        if answer not in (True, False):
            raise InputError(f"an oracle must answer True or False, not {answer!r:.60}")
        return bool(answer)

    def compare(self, points: Sequence[int], first: Sequence[int], second: Sequence[int]) -> bool:
        """The paper's own form: are the `first` decisions at these points at least as good?"""
        if not len(points) == len(first) == len(second) or not {*first, *second} <= {0, 1}:
            raise InputError("each side of a comparison needs one decision, 0 or 1, for each point")
        self._require_fit(len(points))
        query = dict.fromkeys(points, 0)
        for i, one, other in zip(points, first, second, strict=True):
            query[i] += int(one) - int(other)
        return self(query)

    def _require_fit(self, length: int) -> None:
        if length > self.k:
            raise InputError(f"the query has {length} items, but the oracle compares only {self.k}")


def noiseless_oracle(differences: Iterable[Numeric], *, k: int) -> Oracle:
    """The oracle that knows each d_i and never errs."""
    d = [each.as_integer_ratio() for each in fractions(differences, "the differences")]

    def answer(query: Query) -> bool:
        # Only the sign is wanted, and reducing each partial sum is most of a Fraction's cost.
        total, scale = 0, 1
        for i, count in query.items():
            numerator, denominator = d[i]
            total, scale = total * denominator + count * numerator * scale, scale * denominator
        return total >= 0

    return Oracle(answer, n=len(d), k=k)


def noisy_oracle(
    differences: Iterable[Numeric],
    *,
    k: int,
    noise: Numeric | Callable[[Query], Numeric],
    seed: int = 0,
) -> Oracle:
    """Each answer is flipped independently, with probability `noise`, or `noise(query)`."""
    require_whole_number("seed", seed, 0, 2**64)
    truth, random = noiseless_oracle(differences, k=k), Random(seed)
    fixed = noise_level(0 if callable(noise) else noise)

    def answer(query: Query) -> bool:
        level = noise_level(noise(query)) if callable(noise) else fixed
        return truth._answer(query) != (random.randrange(level.denominator) < level.numerator)

    return Oracle(answer, n=truth.n, k=k)
