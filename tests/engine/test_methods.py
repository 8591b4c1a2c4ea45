"""Refutations on a part of the domain, notes on vacuous axioms, explanations, and large tables."""

from collections import Counter
from random import Random

import pytest
import wordings
from wordings import ahead, each

from axioms import (
    Environment,
    Hypothesis,
    Profile,
    Real,
    axiom,
    every,
    implies,
    search,
    some,
    total,
)
from axioms.engine.answer import answer
from axioms.engine.by_tables import by_grid
from axioms.engine.inquiry import Inquiry
from axioms.engine.search import numbering
from axioms.engine.search.ground import solve_plainly
from axioms.engine.search.lazy import LazyGrounding, Tuning, satisfiable
from axioms.engine.search.problem import sufficient
from axioms.engine.vacuity import vacuity_notes
from axioms.errors import TooLargeError
from axioms.evidence.certificates import check_impossibility
from axioms.evidence.tables import check_table
from axioms.library.names import Library
from axioms.model.profiles import Domain
from axioms.reductions.entailed import entailed
from axioms.reductions.properties import arrow_independence

LIBRARY = Library(vars(wordings).values())


def ask(axioms, without=(), n=2, m=3, domain="reals", menus="all"):
    return LIBRARY.question(axioms, without, n, m, domain, menus)


@axiom("rout")
def rout(r: Profile, i: Environment, f: Hypothesis, g: Hypothesis):
    return implies(r.risk(i, f) + 100 < r.risk(i, g), r.choice(f, g) == {f})


@pytest.mark.parametrize("domain", ["reals", "positive", "tie-free"])
def test_instances_on_a_grid_refute_on_the_whole_domain(domain):
    """Two environments can rout each other, though no profile of ranks shows it."""
    found = by_grid(Inquiry(ask([rout], m=2, domain=domain), "glucose"))
    assert found.verdict == "impossible"
    checked = check_impossibility(found.refutation.certificate, Library([rout]))
    assert checked.endswith(Domain.parse(domain).description)


def test_an_existential_axiom_is_never_confined_to_a_grid():
    @axiom("somewhere-far")
    def far(i: Environment, f: Hypothesis):
        return some(
            Profile,
            lambda r: (r.risk(i, f) > 7 * 7 + r.risk(i, f) / 2) & wordings.winners(r).has(f),
        )

    assert by_grid(Inquiry(ask([far, "PO"], n=1, m=2), "glucose")) is None


@axiom("abstention")
def abstention(r: Profile, i: Environment, f: Hypothesis):
    absent = every(Hypothesis, lambda g, h: r.risk(i, g) == r.risk(i, h))
    return implies(absent, wordings.winners(r).has(f))


@pytest.mark.parametrize(
    ("axioms", "domain", "vacuous"),
    [
        ([abstention, "PO", "CI"], "tie-free", ["abstention"]),
        ([abstention, "PO", "CI"], "reals", []),
        (["pareto-indifference", rout], "single-peaked", ["pareto-indifference"]),
        ([rout], "grid:0,1,2", ["rout"]),
    ],
)
def test_a_vacuous_axiom_gets_a_note(axioms, domain, vacuous):
    assert [each.split()[0] for each in vacuity_notes(ask(axioms, n=4, domain=domain))] == vacuous


def test_the_note_reaches_the_user():
    assert "abstention is vacuous" in search([abstention], domain="tie-free").notes[0]


@pytest.mark.slow
def test_duggan_and_schwartz_is_explained_in_few_steps():
    axioms = LIBRARY.each_axiom("ordinality optimist pessimist each-can-win no-nominator")
    steps = search(axioms, domain="tie-free", explain=True).proof.steps
    assert len(steps) < 120 and "symmetry" in {each.axiom for each in steps}


def test_a_number_that_depends_on_a_choice_is_searched_like_its_plain_wording():
    names = ("optimist", "least-risk-no-lower")
    both = [ask(["ordinality", x], y, n=1, domain="tie-free") for x, y in (names, names[::-1])]
    assert not any(satisfiable(sufficient(each), "glucose") for each in both)
    assert satisfiable(
        sufficient(ask("ordinality least-risk-no-lower", "pessimist", n=1)), "glucose"
    )


def test_a_table_too_large_to_show_still_makes_it_possible(monkeypatch):
    monkeypatch.setattr(numbering, "MOST_ENTRIES_IN_A_RULE", 10)
    found = answer(ask("single-valued PO", "alpha"), "glucose", prefer_table=True)
    assert (found.verdict, found.table) == ("possible", None) and "not shown" in found.reason


@pytest.mark.parametrize(
    ("axioms", "possible"), [("PO", True), ("PO single-valued transitivity gamma aizerman", False)]
)
def test_a_few_examples_are_tried_first_and_then_all(axioms, possible):
    question = ask(axioms, "beta", domain="tie-free")
    problem = sufficient(question)
    table = LazyGrounding(problem, "glucose", Tuning(eager=0, per_round=1, least_up_to=0)).solve()
    assert bool(table) == bool(solve_plainly(problem, "glucose")) == possible
    if table:
        check_table(question, table)


def test_a_refusal_names_the_axiom():
    with pytest.raises(TooLargeError, match=r"^gamma: "):
        sufficient(ask("gamma", m=11, domain="grid:0"))


def random_power(random):
    """That no environment has some power over pairs, or that some environment lacks it."""
    others = random.choice([lambda r, j, f, g: True, lambda r, j, f, g: ahead(r, j, g, f)])
    outcome = random.choice([{0}, {1}, {0, 1}])
    strict = random.random() < 0.5

    def has(i, r, f, g):
        premise = ahead(r, i, f, g) & each(lambda j: (j == i) | others(r, j, f, g))
        chosen = [(f, g)[k] for k in outcome]
        return implies(premise, r.choice(f, g) == chosen if strict else r.choice(f, g) >= chosen)

    quantifier = random.choice([some, some, every])

    def power(i):
        return every(Profile, lambda r: every(Hypothesis, lambda f, g: has(i, r, f, g)))

    return axiom(f"power-{random.getrandbits(20)}")(lambda: ~quantifier(Environment, power))


def test_the_symmetry_between_environments_loses_no_rule_of_random_axioms():
    random, seen = Random(0), Counter()
    for _ in range(24):
        weak = random.sample(["PO", "neutrality", "no-veto", "non-null"], 2)
        base = [*weak, random.choice(["transitivity", "quasi-transitivity", "acyclicity"]), "CI"]
        powers = [random_power(random)]
        problem = sufficient(ask(["IIH", "IR", *base, *powers], n=3, domain="tie-free"))
        engine = LazyGrounding(problem, "glucose", Tuning(eager=0, per_round=40, least_up_to=0))
        found = engine.satisfiable()
        assert found == bool(solve_plainly(problem, "glucose")), powers
        seen[found] += bool(engine.assumed)
    assert min(seen[True], seen[False]) >= 4


def test_an_explanation_stays_within_the_domain():
    proof = search("PO single-valued anonymity neutrality", domain="positive", explain=True).proof
    assert min(risk for risks in proof.profiles for row in risks for risk in row) == 1
    assert "risks 0" not in " ".join(x for each in proof.steps for x in (each.text, *each.cases))


def test_a_division_stays_behind_what_protects_it():
    @axiom("ratio")
    def ratio(r: Profile, f: Hypothesis, g: Hypothesis):
        above, below = map(lambda h: total(Environment, lambda i: r.risk(i, h) ** 2), (f, g))
        protected = some(Environment, lambda i: r.risk(i, g) != 0) & (above / below < 1)
        return implies(protected, r.choice(f, g) == {f})

    @axiom("inverse-scale")
    def inverse_scale(r: Profile, s: Profile, f: Hypothesis, g: Hypothesis):
        scaled = some(
            Real, lambda b: (1 / b > 0) & each(lambda i: wordings.maps(r, s, i, lambda x: b * x))
        )
        return implies(scaled, r.choice(f, g) == s.choice(f, g))

    assert satisfiable(sufficient(ask([ratio], m=2, domain="grid:0,1")), "glucose")
    assert arrow_independence not in entailed(ask([inverse_scale, "IIH", "shifts"]))
