"""Facts about entries, and relations between profiles, in words."""

from collections import Counter
from collections.abc import Sequence

from axioms.display import in_words
from axioms.engine.explanation.argument import formula, ranking
from axioms.engine.explanation.changes import Move
from axioms.engine.explanation.entries import Entries
from axioms.engine.explanation.requirements import Conditions
from axioms.engine.search.tseitin import TseitinEncoding
from axioms.model.profiles import Risks, Row
from axioms.model.setting import Subset
from axioms.model.tables import Form


def numbered(kind: str, numbers: Sequence[int]) -> str:
    return f"{kind}{'s' * (len(numbers) > 1)} {in_words(numbers)}"


class Phrases:
    def __init__(self, encoding: TseitinEncoding, entries: Entries, *, ordinal: bool) -> None:
        """`ordinal` says whether the argument needs only the order of each environment's risks."""
        self.entries, self.conditions = entries, Conditions(encoding)
        self.setting, self.anonymous = encoding.problem.setting, entries.shape.anonymous
        self.ordinal = ordinal and entries.shape.form is not Form.VALUES

    def row(self, row: Row) -> str:
        risks = f"({', '.join(map(str, row))})"
        return formula(ranking(row, self.setting.names) if self.ordinal else risks)

    # ---- Facts.

    def fact(self, entry: int, mask: int) -> str:
        """With no word of the profile."""
        if isinstance(subject := self.entries.subjects[entry], int):
            return f"{self.conditions.name(subject)} {'fails' if mask == 1 else 'holds'}"
        if isinstance(subject, frozenset):
            return f"that is {'no' if mask == 1 else 'the'} example"
        menu, sets = subject[0], self.entries.outcomes(entry, mask)
        others = self.entries.outcomes(entry, ~mask)
        if len(menu) == 2:
            return formula(self.comparison(menu, sets))
        full, offered = len(menu) == self.setting.m, f" from {self._set(menu)}"
        where = offered * (not full)
        if all(len(each) == 1 for each in (*sets, *others)):
            is_not = len(others) < len(sets) - 1 or len(others) == 1 < len(sets)
            names = in_words((self._name(min(x)) for x in (others if is_not else sets)), "or")
            return f"the winner{where} is {'not ' * is_not}{names}"
        always, ever = frozenset.intersection(*sets), frozenset.union(*sets)
        if len(sets) > 2 and not any(always <= each <= ever for each in others):
            return self._members(always, menu - ever) + where
        is_not = len(others) < len(sets)
        shown = in_words(map(self._set, others if is_not else sets), "or")
        return f"the winners{where} are {'not ' * is_not}{shown}"

    def comparison(self, pair: Subset, sets: Sequence[Subset]) -> str:
        alone = [min(each) for each in sets if len(each) == 1]
        first, second = sorted(pair, key=lambda h: (h not in alone, h))
        signs = {(0, True): "∼", (1, False): "≻", (1, True): "≿", (2, False): "≁"}
        names = self.setting.names
        return f"{names[first]} {signs[len(alone), pair in sets]} {names[second]}"

    def _members(self, winning: Subset, losing: Subset) -> str:
        verbs = [(winning, "wins", "win"), (losing, "does not win", "do not win")]
        return " and ".join(
            f"{in_words(map(self._name, sorted(own)))} {many if len(own) > 1 else one}"
            for own, one, many in verbs
            if own
        )

    def _name(self, h: int) -> str:
        return formula(self.setting.names[h])

    def _set(self, hypotheses: Subset) -> str:
        return formula(self.setting.show(hypotheses))

    def wherever(self, entry: int) -> str:
        """The profiles at which an entry for a pair's signs holds."""
        cell = self.entries.cell(entry)
        assert cell
        names = tuple(self.setting.names[h] for h in sorted(cell[0]))
        groups: dict[Row, list[int]] = {}
        for i, view in enumerate(cell[1], 1):
            groups.setdefault(view, []).append(i)
        parts = []
        for view, own in groups.items():
            counted = f"{len(own)} environment{'s' * (len(own) > 1)}"
            who = counted if self.anonymous else numbered("environment", own)
            parts.append(
                f"{who} {'have' if len(own) > 1 else 'has'} {formula(ranking(view, names))}"
            )
        return f"wherever {in_words(parts)}"

    # ---- How one profile arises from another.

    def gain(self, move: Move, number: str, honest: str, result: str) -> str:
        """The environment's number, and the two profiles, are given in words."""
        who = (
            f"an environment with {self.row(move.row)}"
            if self.anonymous
            else f"environment {number}"
        )
        if not move.report:
            return f"{who} would gain by leaving {honest} for {result}"
        if self.anonymous:
            return (
                f"{who} would gain at {honest} by reporting {self.row(move.report)}, as in {result}"
            )
        return f"{who} would gain at {honest} by reporting as in {result}"

    def change(self, before: Risks, after: Risks, move: Move | None) -> str:
        """What follows "is that profile", if the change is a simple one."""
        if len(before) != len(after):
            return self._joining(before, after, move)
        if self.anonymous:
            gone, new = Counter(before) - Counter(after), Counter(after) - Counter(before)
            few = gone.total() == 1
            return f"with {self._rows(new)} in place of {self._rows(gone)}" if few else ""
        changed = [i for i, (x, y) in enumerate(zip(before, after, strict=True), 1) if x != y]
        few = 0 < len(changed) < len(before)
        return f"with only {numbered('environment', changed)} changed" if few else ""

    def _joining(self, before: Risks, after: Risks, move: Move | None) -> str:
        part, whole = sorted((before, after), key=len)
        leaves = whole is before
        if self.anonymous:
            if Counter(part) - Counter(whole):
                return ""
            rows = Counter(whole) - Counter(part)
            who, count = self._rows(rows), rows.total()
        else:
            gone = [move.environment + 1] if move else _absent(part, whole)
            if not gone:
                return ""
            who, count = numbered("environment", gone), len(gone)
        return f"after {who} {'leave' if leaves else 'join'}{'s' * (count == 1)}"

    def _rows(self, rows: Counter[Row]) -> str:
        counted = {1: "an environment"}
        return in_words(
            f"{counted.get(k, f'{k} environments')} with {self.row(x)}" for x, k in rows.items()
        )


def _absent(part: Risks, whole: Risks) -> list[int]:
    """The environments without which the whole is the part, if there are such."""
    left, gone = list(part), []
    for i, row in enumerate(whole, 1):
        if left and left[0] == row:
            left.pop(0)
        else:
            gone.append(i)
    return [] if left else gone
