"""What axioms in other words license, and what they do not."""

import json
from collections import Counter
from random import Random

import pytest
import wordings
from formulas import random_table
from wordings import ahead, each, maps

from axioms import (
    Hypothesis,
    Profile,
    Real,
    axiom,
    check,
    iff,
    implies,
    search,
    some,
)
from axioms.engine.search.ground import solve_plainly
from axioms.engine.search.problem import Problem
from axioms.grounding.guarded_clauses import All, requirement_of
from axioms.language.evaluate import World
from axioms.language.question import SignedAxiom
from axioms.library.names import Library
from axioms.model.profiles import Domain
from axioms.model.setting import Setting
from axioms.model.tables import Form, Shape
from axioms.reductions.entailed import PROPERTIES, EntailedProperties
from axioms.reductions.forms import beyond_form
from axioms.reductions.transformations import TRANSFORMATIONS

LIBRARY = Library(vars(wordings).values())
SIGNS, RATIONAL = "signs decide pairs", "a weak order's best elements are chosen"
REWORDED = [
    "alpha beta PO arrow-independence",
    "alpha beta PO IIH shifts scales",
    "alpha beta PO one-risk-at-a-time one-environment",
    "warp PO IIH IR",
]


def named(names):
    return LIBRARY.each_axiom(names)


def shown_on(names, n=3, m=3, domain="reals"):
    entailed = EntailedProperties(named(names), Setting(n, m, Domain.parse(domain)))
    return {name for name, fact in PROPERTIES.items() if fact in entailed}


@pytest.mark.parametrize(
    ("names", "options", "fact", "follows"),
    [
        ("arrow-independence", {}, SIGNS, True),
        ("one-risk-at-a-time IR", {"m": 4}, SIGNS, True),
        # On the way from one tie-free profile to another, one risk at a time, there may be a tie.
        ("one-risk-at-a-time IR", {"m": 4, "domain": "tie-free"}, SIGNS, False),
        ("IIH shifts scales", {"m": 5}, SIGNS, True),
        ("IIH one-environment", {}, SIGNS, True),
        ("IIH shifts", {}, SIGNS, False),
        ("IIH shifts common-scale", {}, SIGNS, False),
        ("IIH unit-comparability", {}, SIGNS, False),
        ("shifts scales", {}, SIGNS, False),
        ("IIH shifts scales", {"domain": "grid:0,1,2"}, SIGNS, False),
        ("warp", {"m": 4}, RATIONAL, True),
        ("alpha single-valued", {}, RATIONAL, True),
        ("alpha gamma", {}, RATIONAL, False),
        ("same-voters", {"n": 6}, "anonymity on the full menu", True),
        ("same-voters", {}, "anonymity", False),
        ("same-margins", {"n": 5}, "anonymity on the full menu", True),
        ("same-margins", {}, "ordinality on the full menu", True),
        ("same-names", {}, "neutrality on the full menu", True),
        ("same-names neutrality", {"domain": "single-peaked"}, "neutrality", False),
        ("same-voters", {}, "neutrality on the full menu", False),
    ],
)
def test_what_is_licensed(names, options, fact, follows):
    assert (fact in shown_on(names, **options)) == follows


@pytest.mark.parametrize("five", REWORDED)
def test_a_rewording_has_the_same_count_and_a_certificate(five, tmp_path):
    assert search(named(five), count=True).count == 366
    found = search(named(f"{five} CI"), certificate=tmp_path / "no.json", explain=True)
    assert found.verdict == "impossible" and "against CI" in found.proof.steps[-1].text
    assert search(named(five), certificate=tmp_path / "yes.json").certificate
    assert check(tmp_path, load=wordings.__file__).exit_code == 0


def test_a_stronger_axiom_is_still_imposed():
    """Reversing or flattening each environment changes nothing, so the risks cannot matter."""
    assert search(named("alpha beta IIH any-slope")).verdict == "possible"
    assert search(named("IIH any-slope PO")).verdict == "impossible"


def test_alpha_and_beta_say_nothing_where_all_menus_are_pairs():
    assert PROPERTIES[RATIONAL] not in EntailedProperties(
        named("alpha beta"), Setting(2, 3, menus="pairs")
    )


def test_a_near_miss_leaves_the_mean():
    assert search(named("alpha beta PO IIH shifts common-scale CI")).rule.name == "mean"


@pytest.mark.parametrize(
    ("shortcuts", "why"),
    [
        ({}, "does not follow"),
        ({SIGNS: ["PO"]}, "not shown to follow"),
        ({SIGNS: ["IIH"]}, "cites another axiom"),
        ({"anything": []}, "is unknown"),
        ({SIGNS: ["arrow-independence"], "anonymity": ["arrow-independence"]}, "not shown"),
    ],
)
def test_a_certificate_must_earn_its_shortcuts(checkout, tmp_path, shortcuts, why):
    sample = checkout / "tests/samples/format-2/derived.json"
    (honest,) = check(sample, load=wordings.__file__).files
    assert honest.accepted and "derived from arrow-independence" in honest.reason
    forged = {**json.loads(sample.read_text(encoding="utf-8")), "shortcuts": shortcuts}
    (tmp_path / "forged.json").write_text(json.dumps(forged))
    assert why in check(tmp_path, load=wordings.__file__).files[0].reason


def test_check_names_a_lemma_whose_premises_are_the_ones_used(tmp_path):
    search("ordinality transitivity PO IIH CI", certificate=tmp_path / "arrow.json")
    reason = check(tmp_path).files[0].reason
    assert "shortcuts/signs-from-orders" in reason and "collective/" not in reason


def random_invariance(random):
    """Two profiles that are related in some way choose alike in some way."""
    relations = [
        lambda r, s, i, f, g: r.risk(i, f) == s.risk(i, f),
        lambda r, s, i, f, g: r.risk(i, g) == s.risk(i, g),
        lambda r, s, i, f, g: r.risk(i, f) <= s.risk(i, f),
        lambda r, s, i, f, g: iff(ahead(r, i, f, g), ahead(s, i, f, g)),
        lambda r, s, i, f, g: iff(ahead(r, i, g, f), ahead(s, i, g, f)),
        lambda r, s, i, f, g: implies(ahead(r, i, f, g), ahead(s, i, f, g)),
        lambda r, s, i, f, g: r.risk(i, f) - r.risk(i, g) == s.risk(i, f) - s.risk(i, g),
        lambda r, s, i, f, g: r.risk(i, f) + r.risk(i, g) == s.risk(i, f) + s.risk(i, g),
        lambda r, s, i, f, g: some(Real, lambda a: maps(r, s, i, lambda x: x + a)),
        lambda r, s, i, f, g: some(Real, lambda b: (b > 0) & maps(r, s, i, lambda x: b * x)),
        lambda r, s, i, f, g: some(Real, lambda b: (b > 1) & maps(r, s, i, lambda x: b * x)),
        lambda r, s, i, f, g: some(Real, lambda b: maps(r, s, i, lambda x: b * x)),
    ]
    conclusions = [
        lambda r, s, f, g: r.choice(f, g) == s.choice(f, g),
        lambda r, s, f, g: r.choice(f, g) <= s.choice(f, g),
        lambda r, s, f, g: implies(r.choice(f, g) == {f}, s.choice(f, g).has(f)),
        lambda r, s, f, g: implies(r.choice(f, g).has(f), s.choice(f, g).has(f)),
    ]
    first, second = random.choices(relations, k=2)
    conclusion = random.choice(conclusions)

    def statement(r: Profile, s: Profile, f: Hypothesis, g: Hypothesis):
        related = each(lambda i: first(r, s, i, f, g) & second(r, s, i, f, g))
        return implies(related, conclusion(r, s, f, g))

    return axiom("random")(statement)


def test_what_is_derived_follows_by_plain_grounding():
    """A derivation uses only the two profiles, so it must hold on any grid that has them."""
    random, derived = Random(0), Counter()
    grid = Setting(1, 3, Domain.parse("grid:0,1,2"), "pairs")
    steps = [x for x in TRANSFORMATIONS if "menu" not in x.name and "ity" not in x.name]
    for _ in range(40):
        given = random_invariance(random)
        entailed = EntailedProperties([given], Setting(1, 3, menus="pairs"))
        for fact in (x for x in steps if x in entailed):
            signed_axioms = (SignedAxiom(given, True), SignedAxiom(fact, False))
            problem = Problem(
                grid, Shape(Form.VALUES), tuple((x, requirement_of(x, grid)) for x in signed_axioms)
            )
            assert not solve_plainly(problem, "glucose"), (given, fact)
            derived[fact.name] += 1
    assert len(derived) >= 4 and sum(derived.values()) >= 15


@pytest.mark.parametrize("form", [Form.PAIRS, Form.ORDERS])
@pytest.mark.slow
def test_what_holds_by_form_holds_by_the_evaluator(form):
    random, dropped = Random(1), 0
    setting, grid = Setting(1, 3), Setting(1, 3, Domain.parse("grid:-1,0,2"))
    for _ in range(40):
        given = random_invariance(random)
        if beyond_form(
            requirement_of(SignedAxiom(given, True), setting), Shape(form), setting
        ) == All(()):
            table = random_table(random, setting, form)
            assert World.of(grid, table.choose, grid.profiles()).value(given.formula, {}), given
            dropped += 1
    assert 5 <= dropped <= 35
