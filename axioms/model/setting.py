"""The sizes, domain and menus about which a question is asked."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, product

from axioms.errors import InputError, require_whole_number
from axioms.model.profiles import Domain, Risks, Row

Subset = frozenset[int]

MOST_ENVIRONMENTS = 14
MOST_HYPOTHESES = 12


def subsets(size: int, smallest: int, largest: int) -> tuple[Subset, ...]:
    """Smaller subsets come first, then the dictionary order."""
    sizes = range(smallest, largest + 1)
    return tuple(frozenset(each) for k in sizes for each in combinations(range(size), k))


@dataclass(frozen=True)
class Setting:
    n: int
    m: int
    domain: Domain = field(default_factory=Domain)
    menus: str = "all"

    def __post_init__(self) -> None:
        require_whole_number("n (environments)", self.n, 1, MOST_ENVIRONMENTS)
        require_whole_number("m (hypotheses)", self.m, 1, MOST_HYPOTHESES)
        if self.menus not in ("all", "pairs"):
            raise InputError(f"menus must be all or pairs, not {self.menus!r}")

    def __str__(self) -> str:
        return f"n = {self.n}, m = {self.m}, {self.description}"

    @property
    def description(self) -> str:
        return self.domain.description + (", pair menus only" if self.menus == "pairs" else "")

    @property
    def largest_menu(self) -> int:
        return self.m if self.menus == "all" else min(self.m, 2)

    @cached_property
    def collection(self) -> tuple[Subset, ...]:
        return subsets(self.m, 1, self.largest_menu)

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        return self.domain.rows(self.m)

    @property
    def profile_count(self) -> int:
        return int(self.domain.row_count(self.m) ** self.n)

    def profiles(self) -> Iterator[Risks]:
        """The whole of a grid, or one profile for each order type of an infinite domain."""
        return product(self.rows, repeat=self.n)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The hypotheses, as they are printed and stored."""
        return tuple("fgh"[: self.m]) if self.m <= 3 else tuple(f"h{h + 1}" for h in range(self.m))

    def show(self, hypotheses: Iterable[int]) -> str:
        return "{" + ", ".join(self.names[h] for h in sorted(hypotheses)) + "}"
