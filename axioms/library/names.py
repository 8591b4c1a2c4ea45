"""Finding axioms and rules by name."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import TypeVar

from axioms.errors import InputError
from axioms.language.axiom import Axiom
from axioms.language.question import Question
from axioms.language.rule import Rule
from axioms.library import classical, collective, consistency, rules
from axioms.library.parameters import with_parameters
from axioms.model.profiles import Domain
from axioms.model.setting import Setting

Named = TypeVar("Named")
Axioms = Iterable[str | Axiom] | str | Axiom


def _key(name: str) -> str:
    return name.strip().casefold().replace("_", "-")


def unknown_name(
    kind: str, name: str, known: Iterable[str], otherwise: str = "`axioms list` shows them all"
) -> InputError:
    spelled = {_key(each): each for each in known}
    close = get_close_matches(_key(name), spelled, n=1, cutoff=0.5)
    hint = f"did you mean {spelled[close[0]]}?" if close else otherwise
    return InputError(f"unknown {kind} {name!r}: {hint}")


def listed(names: Axioms) -> list[str | Axiom]:
    return [names] if isinstance(names, str | Axiom) else list(names)


def _find(kind: str, name: object, known: Mapping[str, Named]) -> Named:
    if not isinstance(name, str):
        raise InputError(f"expected the name or definition of an axiom or rule, not {name!r}")
    for spelled, found in known.items():
        if _key(spelled) == _key(name):
            return found
    raise unknown_name(kind, name, known)


class Library:
    """The built-in axioms and rules, and any others among `defined`."""

    def __init__(self, defined: Iterable[object] = ()) -> None:
        self.axioms: dict[str, Axiom] = {}
        self.rules: dict[str, Rule] = {}
        modules = (consistency, collective, classical, rules)
        built_in = [each for module in modules for each in vars(module).values()]
        for each in (*built_in, *defined):
            if isinstance(each, Axiom):
                for name in (each.name, *each.aliases):
                    taken = next((x for n, x in self.axioms.items() if _key(n) == _key(name)), each)
                    if taken is not each and taken.digest != each.digest:
                        raise InputError(f"two different axioms are called {name}: rename one")
                    self.axioms.setdefault(name, each)
            elif isinstance(each, Rule):
                first = self.rules.setdefault(_key(each.name), each)
                if first != each and not (each.origin and each.origin == first.origin):
                    raise InputError(f"two different rules are called {each.name}: rename one")

    def axiom(self, name: str | Axiom) -> Axiom:
        return name if isinstance(name, Axiom) else _find("axiom", name, self.axioms)

    def each_axiom(self, names: Axioms) -> tuple[Axiom, ...]:
        """Names may also come in one string, parted by spaces or commas."""
        parted = (x.replace(",", " ").split() if isinstance(x, str) else [x] for x in listed(names))
        return tuple(dict.fromkeys(self.axiom(name) for each in parted for name in each))

    def question(
        self, axioms: Axioms, without: Axioms, n: int, m: int, domain: str, menus: str
    ) -> Question:
        setting = Setting(n, m, Domain.parse(domain), menus)
        return Question(self.each_axiom(axioms), self.each_axiom(without), setting)

    def rule(self, name: str | Rule) -> Rule:
        """A name may carry parameters: `cvar:level=1/2`."""
        if isinstance(name, Rule):
            return name
        if not isinstance(name, str) or ":" not in name:
            return _find("rule", name, self.rules)
        family, _, parameters = name.partition(":")
        return with_parameters(_find("rule", family, self.rules), parameters)


def named(name: str) -> Axiom:
    """The library's axiom of this name."""
    return Library().axiom(name)
