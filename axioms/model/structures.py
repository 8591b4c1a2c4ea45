"""Learning structures (Muandet, Definition 1) and model selection structures (Definition 2)."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

from axioms.errors import InputError
from axioms.model.frozen import FrozenMapping


class LearningStructure:
    """Hypotheses, a collection of menus, and an algorithm: a choice correspondence on the menus.

    The algorithm is called once for each menu. What it returns must be a nonempty part of it.
    """

    def __init__(
        self,
        hypotheses: Iterable[Hashable],
        menus: Iterable[Iterable[Hashable]],
        algorithm: Callable[[frozenset[Any]], Iterable[Hashable]],
    ) -> None:
        self.hypotheses = tuple(dict.fromkeys(hypotheses))
        if not self.hypotheses:
            raise InputError("a learning structure needs at least one hypothesis")
        choices = {}
        for menu in map(frozenset, menus):
            if not menu or not menu <= set(self.hypotheses):
                raise InputError(f"the menu {set(menu)} is not a nonempty set of the hypotheses")
            choices[menu] = chosen = frozenset(algorithm(menu))
            if not chosen:
                raise InputError(f"nothing is chosen from {set(menu)}: choose at least one")
            if not chosen <= menu:
                raise InputError(f"{set(chosen)} is chosen from {set(menu)}: choose members only")
        self.choices: Mapping[frozenset[Any], frozenset[Any]] = FrozenMapping(choices)


class ModelSelectionStructure(LearningStructure):
    """A learning structure over learning structures, whose strategy picks exactly one."""

    def __init__(
        self,
        structures: Iterable[LearningStructure],
        menus: Iterable[Iterable[LearningStructure]],
        strategy: Callable[[frozenset[Any]], LearningStructure],
    ) -> None:
        def structure(candidate: object) -> LearningStructure:
            if not isinstance(candidate, LearningStructure):
                raise InputError(f"model selection needs one learning structure, not {candidate!r}")
            return candidate

        super().__init__(
            map(structure, structures), menus, lambda menu: [structure(strategy(menu))]
        )
