"""The least rescaling of one environment that moves the winners."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, pairwise, product
from typing import NamedTuple

from axioms.auditing.occurrence import CANNOT, HAPPENS, NOT_FOUND, Occurrence
from axioms.language.rule import Matrix, RoundingError
from axioms.library.arithmetic import leading_sum
from axioms.library.contest import Contest, winners_among
from axioms.model.profiles import Exact

LADDER = tuple(map(Fraction, ("1.01", "1.1", "1.25", "1.5", "2", "3", "5", "10", "100", "1000")))
# How many scores the search by trial may read. It counts work, so that it repeats exactly.
BUDGET = 80_000
# A slope and an intercept. A score, as a function of the multiplier, is the highest of its lines.
Line = tuple[Exact, Exact]
Lines = list[Line]


@dataclass(frozen=True)
class Rescaling:
    """Multiplying the environment's scores by `multiplier` makes these the `winners`.

    `factor` is the larger of the multiplier and its inverse. Where the winners are tied and the
    tie breaks just past a point, it is the factor of that point, and the multiplier lies beyond.
    """

    factor: Fraction
    environment: str
    challenger: str
    multiplier: Fraction
    winners: tuple[str, ...]
    minimal: bool


class _Move(NamedTuple):
    factor: Fraction
    environment: int
    multiplier: Fraction


def least_rescaling(contest: Contest) -> tuple[Occurrence, Rescaling | None]:
    rule, table = contest.rule, contest.table
    if rule.rescaling_argument:
        return Occurrence(CANNOT, rule.rescaling_argument), None
    exact = rule.tail is not None
    before = table.named(contest.winners)
    for move in _exactly(contest, *rule.tail(contest.risks)) if rule.tail else _by_trial(contest):
        with suppress(RoundingError):
            after = contest.winners_of(table.rescaled(move.environment, move.multiplier))
            if after != before:
                challenger = next((name for name in after if name not in before), after[0])
                environment = table.environments[move.environment]
                found = Rescaling(
                    move.factor, environment, challenger, move.multiplier, tuple(after), exact
                )
                why = "no smaller factor does it" if exact else "a smaller factor may do it too"
                return Occurrence(HAPPENS, why), found
        assert not exact, "a computed rescaling does not move the winners"
    if exact:
        return Occurrence(
            CANNOT, "every positive multiplier of every environment was covered"
        ), None
    return Occurrence(NOT_FOUND, "only some factors were tried, which rules out no other"), None


def _factor(multiplier: Fraction) -> Fraction:
    return max(multiplier, 1 / multiplier)


def _exactly(contest: Contest, matrix: Matrix, k: Exact) -> list[_Move]:
    """For a score that is the sum of the k largest entries in a column."""
    columns = list(zip(*matrix, strict=True))
    # Counts are in parts of an entry, and sums are as many times too large, to keep them whole.
    count, whole = k.as_integer_ratio()
    # How much of the rescaled entry can be among the k largest: the least, a fraction, the most.
    least, most = max(0, count - whole * (len(matrix) - 1)), min(whole, count)
    shares = {each for each in (least, count % whole, most) if least <= each <= most}

    @cache
    def top(h: int, parts: int) -> Exact:
        ordered = sorted(columns[h], reverse=True)
        total: Exact = whole * leading_sum(ordered, Fraction(parts, whole))
        return int(total) if total.denominator == 1 else total

    @lru_cache(maxsize=2 * len(matrix))
    def lines(i: int, h: int) -> Lines:
        # The j largest of the others are the j largest of all, or the j + 1 largest less x.
        x = matrix[i][h]
        return [
            (t * x, min(top(h, count - t), top(h, count - t + whole) - whole * x)) for t in shares
        ]

    winner, best = contest.winners[0], None
    rivals = {columns[h]: h for h in contest.winners + contest.losers if h != winner}
    gaps = {h: top(h, count) - top(winner, count) for h in rivals.values()}
    for (h, gap), i in product(gaps.items(), range(len(matrix))):
        reach = most * (abs(matrix[i][h]) + abs(matrix[i][winner]))
        if best and gap > (best.factor - 1) * reach:
            continue  # no factor as small as the best can close this gap
        for point, multiplier in (_meetings if gap else _partings)(lines(i, winner), lines(i, h)):
            if best is None or _factor(point) < best.factor:
                best = _Move(_factor(point), i, multiplier)
    return [best] if best else []


def _level(ours: Lines, theirs: Lines, multiplier: Fraction) -> bool:
    """Whether the two scores are equal at this multiplier."""
    p, q = multiplier.as_integer_ratio()
    return max(p * a + q * b for a, b in ours) == max(p * a + q * b for a, b in theirs)


def _crossings(pairs: Iterable[tuple[Line, Line]]) -> set[Fraction]:
    differences = ((d - b, a - c) for (a, b), (c, d) in pairs)
    return {Fraction(rise, run) for rise, run in differences if rise * run > 0}


def _meetings(ours: Lines, theirs: Lines) -> Iterator[tuple[Fraction, Fraction]]:
    """Two scores that are apart first meet where two of their lines cross."""
    for point in sorted(_crossings(product(ours, theirs))):
        if _level(ours, theirs, point):
            yield point, point


def _partings(ours: Lines, theirs: Lines) -> Iterator[tuple[Fraction, Fraction]]:
    """On each side of 1, where two equal scores part, and a multiplier at which they are apart."""
    points = sorted(_crossings(combinations(ours + theirs, 2)) | {Fraction(1)})
    points = [points[0] / 2, *points, points[-1] * 2]
    one = points.index(Fraction(1))
    for side in (points[one:], points[one::-1]):
        for start, end in pairwise(side):
            if not _level(ours, theirs, middle := (start + end) / 2):
                yield start, middle
                break


def _by_trial(contest: Contest) -> Iterator[_Move]:
    """Up a ladder of factors, among the leading models. The caller confirms on the whole table."""
    n = len(contest.risks)
    budget = max(BUDGET, 4 * n * len(contest.everyone))
    room = max(budget // (2 * len(LADDER) * n * n), 2)
    leaders = contest.winners[:room] + contest.losers[: max(room - len(contest.winners), 1)]
    risks = [[row[h] for h in leaders] for row in contest.risks]
    tries = max(budget // (n * len(leaders)), 2 * len(LADDER))

    def winners(i: int, multiplier: Fraction) -> list[int] | None:
        nonlocal tries
        tries -= 1
        row = [risk / multiplier if contest.inverted else risk * multiplier for risk in risks[i]]
        with suppress(RoundingError):
            return winners_among(contest.judge, [*risks[:i], row, *risks[i + 1 :]], range(len(row)))
        return None

    unmoved = (None, winners(0, Fraction(1)))
    for below, rung in pairwise((Fraction(1), *LADDER)):
        moves = []
        for i, power in product(range(n), (1, -1)):
            if tries > 0 and winners(i, rung**power) not in unmoved:
                low, high = below, rung
                while tries > 0 and low < (middle := round((low + high) / 2, 2)) < high:
                    moved = winners(i, middle**power) not in unmoved
                    low, high = (low, middle) if moved else (middle, high)
                moves.append(_Move(high, i, high**power))
        yield from sorted(moves)[:2]
