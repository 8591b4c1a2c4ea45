"""The minimax-regret game on the closure of an allowed set, with no list of its vertices.

The game is played on a few points. Linear programs then look for points at which the mixture loses
more, and these join the game, until the programs' duals show that there is none.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from operator import ge, sub

from axioms.oracles.allowed import Allowed, Counts, Point, height
from axioms.oracles.simplex import play, whole

# More points to a round make fewer rounds, but larger games.
POINTS_PER_ROUND = 4
RIVALS_PER_ROUND = 8
OPTIONS_PER_ROUND, MOST_IN_PLAY = 16, 100
# For the places of some cuts, a positive number.
Multipliers = Mapping[int, Fraction]


@dataclass(frozen=True)
class Solution:
    """Options go by their places. Each has `multipliers` that bound its lead over the `mixture` by
    `value`. Against the `prior`, no option has a lower expected regret."""

    value: Fraction
    mixture: Mapping[int, Fraction]
    prior: Mapping[Point, Fraction]
    multipliers: Sequence[Multipliers]


class Game:
    """An option's utility is the product of its row with the gaps. Between two calls of `solve`,
    cuts may be added at the end and none removed, so that what was learnt stays true."""

    def __init__(self, options: Sequence[Counts]) -> None:
        self.options, n = options, len(options[0])
        # Gaps are not negative, so an option that is nowhere above another needs no thought.
        self.front: list[int] = []
        self.stand_in: dict[int, int] = {}
        for f in sorted(range(len(options)), key=lambda f: -sum(options[f])):
            above = (g for g in self.front if all(map(ge, options[g], options[f])))
            self.stand_in[f] = next(above, f)
            self.front += [f] if self.stand_in[f] == f else []
        # The places in the front of the options that the game is played with.
        self.playing = list(range(min(len(self.front), MOST_IN_PLAY)))
        self.points: list[Point] = []
        self.multipliers: dict[int, Multipliers] = {g: {} for g in self.front}
        # The cuts times those multipliers, added up: numerators and their denominator.
        self.sums = {g: ([0] * n, 1) for g in self.front}

    def solve(self, allowed: Allowed) -> Solution:
        points = list(filter(allowed.closure_holds, self.points)) or [(Fraction(0),) * allowed.n]
        regrets = list(map(self._regrets, points))
        while True:
            value, mixture, chances = self._play(regrets)
            if not (worse := self._worse_points(allowed, mixture, value)):
                break
            points += worse
            regrets += map(self._regrets, worse)
        prior = {point: x for point, x in zip(points, chances, strict=True) if x}
        self.points = list(prior)
        bounds = [self.multipliers[self.stand_in[f]] for f in range(len(self.options))]
        return Solution(value, mixture, prior, bounds)

    def _play(
        self, regrets: Sequence[tuple[list[int], int]]
    ) -> tuple[Fraction, dict[int, Fraction], list[Fraction]]:
        """The value on these points, a mixture and a prior. A mixture needs few options, so each
        comes into play only once it would do better against the prior."""
        losses, units = zip(*regrets, strict=True)
        while True:
            value, shares, chances = play([[x[j] for j in self.playing] for x in losses], units)
            mixed = {j: share for j, share in zip(self.playing, shares, strict=True) if share}
            factors, unit = whole([x / y for x, y in zip(chances, units, strict=True) if x])
            likely = (row for row, chance in zip(losses, chances, strict=True) if chance)
            expected = [height(factors, column) for column in zip(*likely, strict=True)]
            least = value * unit
            if not (better := sorted((x, j) for j, x in enumerate(expected) if x < least)):
                break
            self.playing += [j for _, j in better[:OPTIONS_PER_ROUND]]
        if len(self.playing) > MOST_IN_PLAY:
            self.playing = list(mixed)
        return value, {self.front[j]: share for j, share in mixed.items()}, chances

    def _regrets(self, point: Point) -> tuple[list[int], int]:
        numerators, unit = whole(point)
        worth = [height(self.options[f], numerators) for f in self.front]
        best = max(worth)
        return [best - each for each in worth], unit

    def _worse_points(
        self, allowed: Allowed, mixture: Mapping[int, Fraction], value: Fraction
    ) -> list[Point]:
        shares, unit = whole(list(mixture.values()))
        mean = [height(shares, x) for x in zip(*(self.options[f] for f in mixture), strict=True)]
        leads = {
            g: [unit * x - y for x, y in zip(self.options[g], mean, strict=True)]
            for g in self.front
        }
        bounds = {g: self._bound(g, lead, unit) for g, lead in leads.items()}
        worse: dict[Point, None] = {}
        doubtful = (g for g in self.front if bounds[g] > value)
        for g in sorted(doubtful, key=bounds.__getitem__, reverse=True):
            most, point, dual = allowed.closure.maximise(leads[g])
            self._remember(g, {j: y / unit for j, y in enumerate(dual[: -allowed.n]) if y}, allowed)
            if most > value * unit:
                worse[tuple(point)] = None
            else:
                assert self._bound(g, leads[g], unit) <= value, "a dual does not bound its program"
            if len(worse) == POINTS_PER_ROUND:
                break
        return list(worse)

    def _bound(self, g: int, lead: Sequence[int], unit: int) -> Fraction:
        """Adding cuts to a lead lowers it nowhere in the set, and no gap is above 1."""
        sums, scale = self.sums[g]
        raised = (x * scale + y * unit for x, y in zip(lead, sums, strict=True))
        return Fraction(sum(x for x in raised if x > 0), scale * unit)

    def _remember(self, g: int, multipliers: Multipliers, allowed: Allowed) -> None:
        factors, scale = whole(list(multipliers.values()))
        cuts = [allowed.cuts[j].counts for j in multipliers]
        self.multipliers[g] = multipliers
        self.sums[g] = [height(factors, [cut[i] for cut in cuts]) for i in range(allowed.n)], scale


class Contenders:
    """The options that are best, alone or not, somewhere in a set that only ever shrinks."""

    def __init__(self, game: Game) -> None:
        self.game = game
        # For each that is left, a point at which it is best, once one is known.
        self.left: dict[int, Point | None] = dict.fromkeys(game.stand_in)
        self.work = inf

    @property
    def are_settled(self) -> bool:
        """Whether each that is left is known to be best somewhere."""
        return all(self.left.values())

    def within(self, allowed: Allowed, work: float = inf) -> list[int]:
        """Every gap must be above 0 in the set. Once `work` is spent, in multiplications, those
        that were not looked at stay in."""
        options, stand_in = self.game.options, self.game.stand_in
        self.work = work
        self.left = {
            f: point if point and point in allowed else None
            for f, point in self.left.items()
            if options[f] == options[stand_in[f]]
        }
        for f in list(self.left):
            if self.left[f] or self.work <= 0:
                continue
            if point := self._best_at(f, allowed):
                self.left[f] = point
            else:
                del self.left[f]
        return sorted(self.left)

    def _best_at(self, f: int, allowed: Allowed) -> Point | None:
        """Few rivals matter, so each joins the program only once it is seen to beat this option."""
        options = self.game.options
        leads: list[Counts] = []
        rivals = [g for g in self.game.front if g in self.left]
        while point := allowed.member(leads):
            rows = len(leads) + len(allowed.cuts) - allowed.n + 1
            self.work -= allowed.n * (len(rivals) + rows**2 * min(rows, allowed.n) // 4)
            numerators, _ = whole(point)
            own = height(options[f], numerators)
            ahead = sorted((x, g) for g in rivals if (x := height(options[g], numerators)) > own)
            if not ahead:
                return point
            self.left[ahead[-1][1]] = point
            for _, g in ahead[-RIVALS_PER_ROUND:]:
                leads.append(tuple(map(sub, options[f], options[g])))
        return None
