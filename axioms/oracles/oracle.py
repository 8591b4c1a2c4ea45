"""The k-comparison oracle (equation 5), for two labels.

With d_i = u(x_i, 1) − u(x_i, 0), a query is an integer vector c with Σ|c_i| ≤ k, and its answer is
whether c·d ≥ 0. A query maps positions to their counts, so it is never expanded to k items.
"""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

from axioms.errors import InputError, require_whole_number

Query = Mapping[int, int]
MOST_ORDER = 2**62
MOST_POINTS = 10_000_000


class Oracle:
    """Any callable as an oracle of order k on n points. It counts queries and refuses long ones."""

    def __init__(self, answer: Callable[[Query], bool], *, n: int, k: int) -> None:
        require_whole_number("n", n, 1, MOST_POINTS)
        require_whole_number("k", k, 1, MOST_ORDER)
        self._answer, self.n, self.k = answer, n, k
        self.queries = 0

    def __call__(self, query: Query) -> bool:
        if not all(isinstance(c, int) and i in range(self.n) for i, c in query.items()):
            raise InputError(f"a query maps positions below {self.n} to integers, not {query}")
        if (length := sum(map(abs, query.values()))) > self.k:
            raise InputError(f"the query has {length} items, but the oracle compares only {self.k}")
        self.queries += 1
        return bool(self._answer(query))


def noiseless_oracle(differences: Iterable[Fraction | int], *, k: int) -> Oracle:
    """The oracle that knows each d_i and never errs."""
    d = [Fraction(each) for each in differences]
    return Oracle(lambda query: sum(c * d[i] for i, c in query.items()) >= 0, n=len(d), k=k)
