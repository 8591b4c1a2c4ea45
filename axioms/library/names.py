"""Finding axioms and rules by name."""

import re
from collections import ChainMap
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any

from axioms.errors import InputError
from axioms.language.axiom import Axiom
from axioms.language.declarations import Script, in_sight, running_script
from axioms.language.question import Question
from axioms.language.rule import Rule
from axioms.library import classical, collective, consistency, rules, voting, welfare
from axioms.library.parameters import with_parameters
from axioms.library.retired import RETIRED_NOTE, as_released
from axioms.library.rule_axioms import being
from axioms.library.tie_breaks import FIXED_ORDER, THEN, fixed_order, in_turn
from axioms.model.profiles import Domain
from axioms.model.setting import Setting

# For "axiom" or "rule" and a name, all the different things that have it.
Index = dict[tuple[str, str], list[Any]]
MODULES = (consistency, collective, classical, voting, welfare, rules)
# A comma or a space parts two names, unless what follows is more of a rule's parameters.
_BETWEEN_NAMES = re.compile(r"[,\s]++(?![-+.\d][\d./]*+(?:[,\s]|-then-|$)|\w+=)")
Axioms = Iterable[str | Axiom] | str | Axiom


def _key(name: str) -> str:
    return name.strip().casefold().replace("_", "-")


def unknown_name(
    kind: str,
    name: str,
    known: Iterable[str],
    otherwise: str = "`axioms list` shows them all, and --load FILE.py adds your own",
) -> InputError:
    spelled = {_key(each): each for each in known}
    close = get_close_matches(_key(name), spelled, n=1, cutoff=0.5)
    hint = f"did you mean {spelled[close[0]]}?" if close else otherwise
    return InputError(f"unknown {kind} {name!r}: {hint}")


def listed(names: Axioms) -> list[str | Axiom]:
    return [names] if isinstance(names, str | Axiom) else list(names)


def _parted(names: str) -> list[str]:
    if "=" not in names:
        return names.replace(",", " ").split()
    return [each for each in _BETWEEN_NAMES.split(names) if each]


def _index(things: Iterable[object]) -> Index:
    index: Index = {}
    for each in things:
        if isinstance(each, Axiom | Rule):
            kind = "axiom" if isinstance(each, Axiom) else "rule"
            for name in (each.name, *getattr(each, "aliases", ())):
                found = index.setdefault((kind, _key(name)), [])
                if not any(_same(each, other) for other in found):
                    found.append(each)
    return index


def _same(first: Any, second: Any) -> bool:
    if isinstance(first, Axiom):
        return first is second or first.digest == second.digest
    return bool(first == second or (first.origin and first.origin == second.origin))


def _only(kind: str, found: Sequence[Any]) -> Any:
    if found[1:]:
        raise InputError(f"two different {kind}s are called {found[1].name}: rename one")
    return found[0]


_BUILT_IN = _index(each for module in MODULES for each in vars(module).values())
_BUILT_IN_IDS = {id(each) for (each,) in _BUILT_IN.values()}


def _own(things: Iterable[object]) -> Index:
    """To hold the library's axiom in a variable is not to define another."""
    return _index(each for each in things if id(each) not in _BUILT_IN_IDS)


def _is_a_namesake(kind: str, name: str, found: object) -> bool:
    return not all(_same(each, found) for each in _BUILT_IN.get((kind, _key(name)), ()))


def namesakes(axioms: Iterable[Axiom]) -> list[str]:
    """For a scope, a remark on each of them that could be taken for the library's."""
    return [
        f"where {name} is your own axiom, not the library's"
        for each in dict.fromkeys(axioms)
        for name in (each.name, *each.aliases)
        if _is_a_namesake("axiom", name, each)
    ]


def require_distinct_names(axioms: Iterable[Axiom]) -> None:
    for (kind, _), found in _index(axioms).items():
        _only(kind, found)


def require_defined_before_use(script: Script) -> None:
    own = _own([*script.named, *script.names.values()])
    for kind, name in script.quoted:
        if any(_is_a_namesake(kind, name, each) for each in own.get((kind, _key(name)), ())):
            other = f'write named("{name}")' if kind == "axiom" else "rename yours"
            raise InputError(
                f'"{name}" is quoted before the script defines its own {kind} of that name: move '
                f"the definition up or, to mean the library's, {other}"
            )


class Library:
    """The built-in axioms and rules, and those among `defined`, which take precedence.

    Between the two come the groups in `nearby`, earlier ones first. They are found by name, but
    are not listed in `axioms` and `rules`.
    """

    def __init__(
        self, defined: Iterable[object] = (), nearby: Sequence[Iterable[object]] = ()
    ) -> None:
        own = _own(defined)
        listing = {(x, key): _only(x, found) for (x, key), found in (_BUILT_IN | own).items()}
        self.axioms: dict[str, Axiom] = {k: x for (y, k), x in listing.items() if y == "axiom"}
        self.rules: dict[str, Rule] = {k: x for (y, k), x in listing.items() if y == "rule"}
        self._known = ChainMap(own, *map(_own, nearby), _BUILT_IN)
        # For each name looked up so far that does not mean what it does in the library, a sentence.
        self.notes: list[str] = []
        self._script: Script | None = None

    @staticmethod
    def of_caller(defined: Iterable[object] = (), declared: Iterable[object] = ()) -> "Library":
        """For names that a user's code quotes, which mean that code's own axioms and rules."""
        library = Library(defined, [declared, *in_sight()])
        library._script = running_script()
        return library

    def _note(self, text: str) -> None:
        self.notes += [text] * (text not in self.notes)

    def _find(self, kind: str, name: object) -> Any:
        if not isinstance(name, str):
            raise InputError(f"expected the name or definition of an axiom or rule, not {name!r}")
        if (kind, _key(name)) not in self._known:
            known = ((key, x[0].name) for (other, key), x in self._known.items() if other == kind)
            raise unknown_name(kind, name, (x if _key(x) == key else key for key, x in known))
        found = _only(kind, self._known[kind, _key(name)])
        if self._script and id(found) in _BUILT_IN_IDS:
            self._script.quoted.append((kind, name))
        return found

    def _axiom(self, name: str) -> Axiom:
        names_a_rule = isinstance(name, str) and _key(name).startswith("is:")
        if not names_a_rule or ("axiom", _key(name)) in self._known:
            found: Axiom = self._find("axiom", name)
            return found
        spelled = name.strip()[len("is:") :]
        rule = self.rule(spelled)
        if rule.black_box or _is_a_namesake("rule", spelled, rule):
            raise InputError(f"is: takes a library rule, and {spelled} is your own")
        if weights := re.search(r"weights=([^-]*)", rule.name):
            self._note(f"is:{rule.name} can hold only at n = {len(weights[1].split(','))}")
        return being(rule)

    def axiom(self, name: str | Axiom) -> Axiom:
        if isinstance(name, Axiom):
            return name
        if _is_a_namesake("axiom", name, found := self._axiom(name)):
            self._note(f"{name} is your own axiom, in place of the library's")
        return found

    def stored_axiom(self, name: str, digest: object) -> Axiom | None:
        """The formula that evidence speaks of, among all that have or had this name."""
        current = self._axiom(name)
        if current.digest == digest:
            return self.axiom(name)
        built_in: Axiom = _BUILT_IN.get(("axiom", _key(name)), [current])[0]
        if built_in.digest == digest:
            self._note(f"{name} is here the library's axiom, not your own")
            return built_in
        for earlier in map(as_released, (current, built_in)):
            if earlier.digest == digest:
                self._note(RETIRED_NOTE)
                return earlier
        return None

    def each_axiom(self, names: Axioms) -> tuple[Axiom, ...]:
        """Names may also come in one string, parted by spaces or commas."""
        parted = (_parted(x) if isinstance(x, str) else [x] for x in listed(names))
        return tuple(dict.fromkeys(self.axiom(name) for each in parted for name in each))

    def question(
        self, axioms: Axioms, without: Axioms, n: int, m: int, domain: str, menus: str
    ) -> Question:
        setting = Setting(n, m, Domain.parse(domain), menus)
        return Question(self.each_axiom(axioms), self.each_axiom(without), setting)

    def rule(self, name: str | Rule) -> Rule:
        """A name may carry parameters, `cvar:level=1/2`, and tie-breaks, `cvar-then-mean`."""
        if isinstance(name, Rule):
            return name
        if isinstance(name, str) and THEN in _key(name) and ("rule", _key(name)) not in self._known:
            *earlier, last = _key(name).split(THEN)
            final = fixed_order if last == FIXED_ORDER else self.rule(last)
            return in_turn([*map(self.rule, earlier), final])
        family, colon, parameters = name.partition(":") if isinstance(name, str) else (name, "", "")
        found: Rule = self._find("rule", family)
        if _is_a_namesake("rule", family, found):
            self._note(f"{family} is your own rule, in place of the library's")
        return with_parameters(found, parameters) if colon else found


def named(name: str) -> Axiom:
    """The library's axiom of this name or, if it has none, the caller's own."""
    if isinstance(name, str) and ("axiom", _key(name)) in _BUILT_IN:
        return Library().axiom(name)
    return Library.of_caller().axiom(name)
