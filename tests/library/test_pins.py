"""Every library axiom is held to something published. docs/sources.md gives the sources in full."""

import re
from dataclasses import dataclass, field, replace
from itertools import permutations, product

import pytest
from wordings import efficient

from axioms import Menu, Profile, axiom, implies, named, rule, search
from axioms.language.evaluate import World
from axioms.language.tree import Node, rewrite
from axioms.library import retired
from axioms.library.names import Library
from axioms.model.setting import Setting

ONE_PROFILE = {"n": 1, "domain": "grid:0"}
ON_PAIRS = {**ONE_PROFILE, "menus": "pairs"}
BALLOTS = {"domain": "tie-free"}
ARROW, MAY = "transitivity PO IIH IR CI", "anonymity neutrality positive-responsiveness"
WILSON, WAYS_OUT = "transitivity IIH IR", "non-imposition non-null CI no-inverse-dictator"
VOTING = "ordinality single-valued"
ORDERS = list(product(permutations(range(3)), repeat=2))
GRID = list(product(product(range(6), repeat=2), repeat=2))
# A third environment stands by while two others trade.
BYSTANDER = {"n": 3, "m": 2}
CONDORCET, THREE = "ordinality anonymity condorcet", {"n": 3}
# Borda's example: f has the most first places, and loses to g and to h.
BORDA = [((0, 1, 2),) * 3 + ((2, 0, 1),) * 2 + ((2, 1, 0),) * 2]
PLURALITY = Library().rule("plurality")
NASH = Library().rule("nash")


@axiom("consistency")
def consistency(r: Profile, H: Menu, G: Menu):
    return implies((H <= G) & (r.choice(G) <= H), r.choice(H) == r.choice(G))


@dataclass(frozen=True)
class Pin:
    """`observe` takes the axioms and those to be failed, and must give what is published."""

    observe: object
    axioms: str
    published: object
    without: str = ""
    options: dict = field(default_factory=dict)

    @property
    def names(self):
        return f"{self.axioms} {self.without}".split()

    def holds(self, **swapped):
        known = {"consistency": consistency, "efficient": efficient, **swapped}
        sides = ([known.get(x, x) for x in side.split()] for side in (self.axioms, self.without))
        found = self.observe(*sides, **self.options)
        assert found not in (None, "unknown")
        return found == self.published


def counted(axioms, without, **size):
    return search(axioms, without=without, count=True, **size).count


def searched(axioms, without, **size):
    return search(axioms, without=without, **size).verdict


def judged(axioms, _, given, **size):
    (found,) = rule(given, axioms, **size).axioms.values()
    return found.verdict


def evaluated(axioms, _, choose, profiles):
    world = World.of(Setting(len(profiles[0]), len(profiles[0][0])), choose, profiles)
    return world.value(Library().axiom(*axioms).formula, {})


def condorcet_winners(risks, menu):
    """It may choose nothing, which no search allows."""

    def beats(f, g):
        return sum((row[f] < row[g]) - (row[g] < row[f]) for row in risks) > 0

    return frozenset(g for g in menu if not any(beats(f, g) for f in menu))


def imposed(risks, menu):
    return frozenset({min(menu)})


def decisive_together(risks, menu):
    """Each part alone ties everything, and the whole drops one of their shared winners."""
    return imposed(risks, menu) if risks[1:] else menu


def prioritarian(risks, menu):
    """The least sum of a strictly convex function of the risks."""
    sums = {h: sum(row[h] ** 2 for row in risks) for h in menu}
    return frozenset(h for h in menu if sums[h] == min(sums.values()))


def at(profiles, choose, name, published):
    return Pin(evaluated, name, published, options={"choose": choose, "profiles": profiles})


def count(axioms, published, **size):
    return Pin(counted, axioms, published, options=size)


def possible(axioms, without="", **size):
    return Pin(searched, axioms, "possible", without, size)


def impossible(axioms, without="", **size):
    return Pin(searched, axioms, "impossible", without, size)


def profile_of(given, meets="", fails="", **size):
    options = {"given": given, **size}
    sides = [(meets, "proved"), (fails, "refuted")]
    return [Pin(judged, x, verdict, "", options) for side, verdict in sides for x in side.split()]


def each_is_needed(axioms, always="", **size):
    rests = (" ".join(x for x in axioms.split() if x != dropped) for dropped in axioms.split())
    return [possible(f"{always} {rest}", **size) for rest in rests]


PINS = {
    "weak orders, OEIS A000670": [
        count("alpha beta", 75, m=4, **ONE_PROFILE),
        count("transitivity", 75, m=4, **ON_PAIRS),
    ],
    "partial orders, OEIS A001035": [count("quasi-transitivity", 219, m=4, **ON_PAIRS)],
    "acyclic digraphs, OEIS A003024": [
        count("acyclicity", 543, m=4, **ON_PAIRS),
        count("alpha gamma", 543, m=4, **ONE_PROFILE),
    ],
    "antimatroids, OEIS A119770": [
        count("path-independence", 22, m=3, **ONE_PROFILE),
        count("alpha aizerman", 485, m=4, **ONE_PROFILE),
    ],
    "Gammie, Aizerman's axiom": [
        impossible("path-independence", "aizerman", **ONE_PROFILE),
        impossible("consistency", "aizerman", **ONE_PROFILE),
        possible("aizerman", "consistency", **ONE_PROFILE),
    ],
    "Muandet, risk minimisers": [
        *profile_of("erm", meets="risk-minimiser", fails="CI"),
        *profile_of("serial", fails="risk-minimiser"),
    ],
    "List 2.1, the number of rules": [
        count("ordinality", 3**4, m=2, **BALLOTS),
        count(VOTING, 2**4, m=2, **BALLOTS),
    ],
    "List 2.2, May": [
        *profile_of("copeland", meets=MAY, n=3, m=2),
        count(f"ordinality {MAY}", 1, n=3, m=2),
    ],
    "List 3.3.2, Gibbard": [
        impossible("quasi-transitivity PO IIH IR no-veto"),
        *profile_of("pareto-set", meets="quasi-transitivity CI", fails="no-veto transitivity"),
        *profile_of("copeland", meets="no-veto", n=3, m=2),
    ],
    "List 3.4, Sen's liberal paradox": [
        impossible("ordinality acyclicity PO minimal-liberalism", **BALLOTS),
        possible("ordinality acyclicity minimal-liberalism", **BALLOTS),
        at(ORDERS, imposed, "minimal-liberalism", False),
    ],
    "List 3.5, Condorcet winners": [
        at([((0, 1, 2), (2, 0, 1), (1, 2, 0))], condorcet_winners, "conclusiveness", False),
        at([((0, 1, 2), (2, 0, 1), (0, 1, 2))], condorcet_winners, "conclusiveness", True),
    ],
    "List 3.5, Gibbard and Satterthwaite": [
        impossible(f"{VOTING} onto strategy-proofness non-dictatorship", **BALLOTS),
        *each_is_needed("onto strategy-proofness non-dictatorship", VOTING, **BALLOTS),
        *profile_of("erm", meets="strategy-proofness onto", fails="non-dictatorship", m=2),
    ],
    "Muller and Satterthwaite": [
        impossible(f"{VOTING} monotonicity", "strategy-proofness", **BALLOTS),
        impossible(f"{VOTING} strategy-proofness", "monotonicity", **BALLOTS),
    ],
    "Brandt, Dong and Peters": [
        impossible(f"{CONDORCET} reinforcement", n=8, **BALLOTS),
        possible(f"{CONDORCET} reinforcement", n=7, **BALLOTS),
        possible(f"{CONDORCET} resolute participation", n=5, **BALLOTS),
        at(ORDERS, decisive_together, "reinforcement", False),
        count("ordinality resolute", 2**4, m=2, **BALLOTS),
    ],
    "Scoring rules and Condorcet's": [
        *profile_of("global-borda", meets="reinforcement participation", fails="majority", **THREE),
        *profile_of(
            "global-borda", meets="condorcet-loser margin-based", fails="condorcet", **THREE
        ),
        *profile_of("plurality", meets="majority", fails="margin-based", **THREE),
        *profile_of("maximin", meets="condorcet margin-based", **THREE),
        *profile_of("copeland", fails="participation positive-involvement", n=6),
        *profile_of("maximin", meets="positive-involvement", **THREE),
        at(BORDA, PLURALITY.choose, "condorcet-loser", False),
    ],
    "Brandt, Saile and Stricker": [
        impossible("margin-based efficient kelly-strategy-proofness", **THREE),
        impossible("ordinality anonymity efficient fishburn-strategy-proofness", **THREE),
        possible("ordinality anonymity efficient kelly-strategy-proofness", **THREE),
        possible("ordinality efficient fishburn-strategy-proofness"),
    ],
    "Wilson": [impossible(f"{WILSON} {WAYS_OUT}"), *each_is_needed(WAYS_OUT, WILSON)],
    "List 4.3, Sen's form of Arrow's theorem": [
        impossible(ARROW),
        *profile_of("erm", meets="ratio-invariance", m=2),
        *profile_of("global-borda", meets="ordinality IR", fails="IIH"),
    ],
    "List 4.3, utilitarianism": profile_of(
        "mean",
        meets="IIH unit-comparability translation-invariance full-comparability",
        fails="IR level-comparability",
    ),
    "List 4.3, maximin and leximin": [
        *profile_of(
            "worst-case",
            meets="PO level-comparability",
            fails="strong-pareto unit-comparability translation-invariance",
        ),
        *profile_of("leximax", meets="strong-pareto pareto-indifference"),
    ],
    "List 4.3, Deschamps and Gevers": [
        *profile_of("mean", meets="separability minimal-equity"),
        *profile_of("leximax", meets="full-comparability separability minimal-equity"),
        *profile_of("leximin", fails="minimal-equity", **BYSTANDER),
        *profile_of("ordered", fails="separability", **BYSTANDER),
    ],
    "Hammond": [
        *profile_of("leximax", meets="hammond-equity", **BYSTANDER),
        *profile_of("mean", fails="hammond-equity"),
    ],
    "Nash": [
        *profile_of("nash", meets="ratio-invariance"),
        at([((1, 3), (7, 3)), ((7, 9), (13, 9))], NASH.choose, "full-comparability", False),
        *profile_of("mean", fails="ratio-invariance"),
    ],
    "Pigou and Dalton": [
        *profile_of("mean", meets="weak-pigou-dalton", fails="pigou-dalton", **BYSTANDER),
        at(GRID, prioritarian, "pigou-dalton", True),
        *profile_of("leximin", fails="weak-pigou-dalton"),
    ],
}
ALL_PINS = [pin for pins in PINS.values() for pin in pins]
LIBRARY = {each.name for each in Library().axioms.values()}

# Plausible slips, each one operator for another, and the axioms on which each is tried.
SLIPS = {
    ("less", "at_most"): """PO CI IR strong-pareto no-veto no-inverse-dictator strategy-proofness
        ratio-invariance hammond-equity condorcet condorcet-loser majority
        kelly-strategy-proofness""",
    ("at_most", "less"): """risk-minimiser non-dictatorship participation
        fishburn-strategy-proofness""",
    ("iff", "implies"): """neutrality positive-responsiveness ordinality level-comparability
        reinforcement""",
    ("subset", "equal"): "alpha beta aizerman",
    ("equal", "at_most"): """IIH anonymity pareto-indifference separability unit-comparability
        full-comparability translation-invariance""",
    ("implies", "iff"): "monotonicity pigou-dalton weak-pigou-dalton margin-based",
    ("and", "or"): """gamma transitivity quasi-transitivity acyclicity minimal-liberalism
        minimal-equity positive-involvement resolute""",
    ("exists", "forall"): "conclusiveness onto non-imposition",
    ("forall", "exists"): "non-null single-valued",
}
MISSTATED = {name: slip for slip, names in SLIPS.items() for name in names.split()}


def marked(source):
    """A search over whole rankings costs most."""
    costly = any(x.options == BALLOTS or x.options.get("n", 0) > 3 for x in PINS[source])
    costly = costly or source.endswith(("Gevers", "Stricker"))
    return pytest.param(source, marks=[pytest.mark.slow] * costly)


@pytest.mark.parametrize("source", list(map(marked, PINS)))
def test_the_library_agrees_with_what_is_published(source):
    assert [pin for pin in PINS[source] if not pin.holds()] == []


def test_no_library_axiom_lacks_a_pin_a_slip_or_its_row_in_the_manual(checkout):
    assert {name for pin in ALL_PINS for name in pin.names} == {
        *LIBRARY,
        "consistency",
        "efficient",
    }
    assert {*MISSTATED, "path-independence"} == LIBRARY
    page = (checkout / "docs/sources.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `(.+?)` \|", page, re.MULTILINE)) == LIBRARY


def caught(name, misstated):
    # Searches come last, since they may refuse or leave open an axiom that is stated oddly.
    pins = sorted(ALL_PINS, key=lambda pin: pin.observe in (counted, searched))
    return any(not pin.holds(**{name: misstated}) for pin in pins if name in pin.names)


def test_the_earlier_path_independence_is_caught():
    assert caught("path-independence", retired.on_disjoint_parts)


def with_slip(formula, old, new):
    def slip(node):
        if node.operator != old:
            return None
        # Numbers can be compared by size, and sets by inclusion, but not the other way round.
        sort = node.arguments[0].sort
        if "equal" in (old, new) and (new == "at_most") != (sort == "real"):
            return None
        return Node(new, node.sort, [with_slip(each, old, new) for each in node.arguments])

    return rewrite(formula, slip)


@pytest.mark.slow
@pytest.mark.parametrize("name", MISSTATED)
def test_a_misstated_axiom_is_caught(name):
    right = named(name)
    assert caught(name, replace(right, formula=with_slip(right.formula, *MISSTATED[name])))
