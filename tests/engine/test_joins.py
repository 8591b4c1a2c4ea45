"""The joins against the plain grounder, clause for clause, with counts in the guards."""

from collections import Counter
from dataclasses import replace
from operator import eq, le
from random import Random

import pytest
from formulas import random_counting_axiom

from axioms import (
    Environment,
    Hypothesis,
    InputError,
    Profile,
    axiom,
    every,
    iff,
    implies,
    search,
    some,
    total,
)
from axioms.engine.search import lazy, relations
from axioms.engine.search.ground import ground
from axioms.engine.search.lazy import satisfiable
from axioms.engine.search.numbering import Subdomain
from axioms.engine.search.parts import on_part, symmetric_sets, with_fewer_environments
from axioms.engine.search.problem import Problem, encode, necessary
from axioms.engine.search.shortening import shortened
from axioms.engine.search.tseitin import TseitinEncoding, stamp
from axioms.grounding.guarded_clauses import requirement_of, unconditional
from axioms.grounding.matches import KeyedMatches, Matches, matches
from axioms.library.classical import differ_only_at, prefers
from axioms.library.names import Library
from axioms.library.voting import margin, winners
from axioms.model.profiles import Domain
from axioms.model.tables import Form, Shape
from axioms.solvers.sat import PythonSat

LIBRARY = Library()
SIZES = [(3, 2, "tie-free"), (2, 2, "reals"), (2, 3, "single-peaked"), (2, 2, "grid:1/2,2")]


def ask(axioms, n, m, domain):
    return LIBRARY.question(axioms, (), n, m, domain, "all")


def form_of(question):
    return Form.VALUES if question.setting.domain.finite else Form.ORDERS


def written_out(question, shape):
    """Every instance, for every environment and every set that might be chosen."""
    requirements = ((x, requirement_of(x, question.setting)) for x in question.signed_axioms)
    return Problem(question.setting, shape, tuple(requirements))


def give_all_of(ours, theirs):
    solver = PythonSat("glucose4")
    solver.add(ours)
    return all(solver.contradicts([-x for x in each]) for each in theirs)


def test_they_give_the_clauses_that_the_plain_grounder_gives(monkeypatch):
    random, seen = Random(0), Counter()
    for _ in range(40):
        monkeypatch.setattr(relations, "FEW_PAIRS", random.choice([0, 10_000]))
        question = ask([random_counting_axiom(random)], *random.choice(SIZES))
        shape = Shape(form_of(question), anonymous=random.random() < 0.5)
        ours, plain = (
            set(map(frozenset, clauses))
            for _, clauses in (stamp(encode(question, shape)), ground(written_out(question, shape)))
        )
        assert ours <= plain, question.axioms
        assert give_all_of(ours, plain - ours), question.axioms
        seen[shape.anonymous, question.setting.varying] += 1
    assert len(seen) == 4 and min(seen.values()) >= 4


@pytest.mark.parametrize("name", ["fishburn-strategy-proofness", "reinforcement"])
def test_knowing_what_can_be_chosen_loses_nothing(name):
    question, shape = ask(["resolute", name], 2, 3, "tie-free"), Shape(Form.ORDERS)
    ours = stamp(shortened(encode(question, shape)))[1]
    plain = ground(written_out(question, shape))[1]
    assert give_all_of(ours, plain) and give_all_of(plain, ours)
    assert sum(map(len, ours)) < sum(map(len, set(map(frozenset, plain))))


def lies_in(part, risks):
    listed = not part.rows or set(risks) <= set(part.rows)
    return listed and risks[: len(part.padding)] == part.padding


@pytest.mark.parametrize(
    "part", [Subdomain(rows=((0, 0), (1, 0))), Subdomain(padding=((0, 1), (1, 0)))]
)
def test_a_part_has_just_the_instances_that_lie_in_it(part):
    random, found = Random(2), 0
    for _ in range(10):
        question = ask([random_counting_axiom(random, varying=bool(part.rows))], 3, 2, "reals")
        whole = written_out(question, Shape(Form.ORDERS, anonymous=random.random() < 0.5))
        encoding = TseitinEncoding(on_part(whole, part))
        numbering, ours = encoding.numbering, set()
        for each in (x for x in encoding.universal if x.signed in question.signed_axioms):
            for which, product in enumerate(each.family.products):
                picks = each.family.everything()
                picks = picks[picks[:, 0] == which]
                clauses = each.clauses(picks).tolist()
                examples = product.profiles(picks[:, 1:], question.setting)
                assert clauses == [numbering.clause(product.guarded, x) for x in examples]
                assert set(examples) <= set(matches(product.guarded, question.setting))
                ours |= set(map(tuple, clauses))
        plain = [
            numbering.clause(guarded, profiles)
            for guarded in unconditional(whole.requirements[0][1])
            for profiles in matches(guarded, question.setting)
            if all(lies_in(part, risks) for risks in profiles)
        ]
        assert give_all_of(ours, plain)
        found += len(plain)
    assert found > 100


@pytest.mark.parametrize("compare", [eq, le, lambda x, y: iff(x > 0, y > 0), lambda x, y: x == -y])
def test_pivots_imply_the_instances_that_they_stand_for(compare):
    """Equal margins form classes. Opposite ones have no pivot, but where both are 0."""

    @axiom("by-margins")
    def by_margins(r: Profile, s: Profile, f: Hypothesis):
        related = every(Hypothesis, lambda g: compare(margin(r, f, g), margin(s, f, g)))
        return implies(related & winners(r).has(f), winners(s).has(f))

    problem = written_out(ask([by_margins], 3, 2, "reals"), Shape(Form.ORDERS))
    ours, plain = stamp(problem)[1], ground(problem)[1]
    assert set(ours) < set(plain) and give_all_of(ours, plain)


def test_equal_margins_cost_their_number_and_not_its_square():
    question = ask("margin-based", 4, 3, "reals")
    encoding = TseitinEncoding(written_out(question, Shape(Form.ORDERS)))
    assert sum(each.family.size for each in encoding.universal) < 13 * 13**4


def test_a_division_by_zero_is_an_error_only_where_nothing_guards_it():
    def share(r, i, f):
        return r.risk(i, f) / total(Environment, lambda j: r.risk(j, f))

    @axiom("guarded")
    def guarded(r: Profile, i: Environment, f: Hypothesis, g: Hypothesis):
        positive = total(Environment, lambda j: r.risk(j, f)) > 0
        return implies(positive & (share(r, i, f) == 1), r.choice(f, g).has(f))

    @axiom("unguarded")
    def unguarded(r: Profile, i: Environment, f: Hypothesis, g: Hypothesis):
        return implies(share(r, i, f) == 1, r.choice(f, g).has(f))

    for symmetry in ([], ["anonymity"]):
        assert satisfiable(necessary(ask([guarded, *symmetry], 2, 2, "grid:0,1")), "glucose")
        with pytest.raises(InputError, match="divide by zero"):
            satisfiable(necessary(ask([unguarded, *symmetry], 2, 2, "grid:0,1")), "glucose")


def test_sets_of_rows_are_symmetric_and_not_renamings_of_each_other():
    found = list(symmetric_sets(Domain("tie-free").rows(3), 2))
    # Two rankings of three that a swap exchanges differ at the top, at the bottom or at both ends.
    assert len(found) == 3


def test_a_part_with_no_conflict_shows_nothing_of_the_whole():
    """By Moulin's condition there is such a rule for 11 environments, and none for 12."""
    rule = "ordinality anonymity neutrality resolute majority"
    for n in (11, 12):
        question = ask(rule, n, 3, "tie-free")
        parts = [satisfiable(each, "glucose") for each in with_fewer_environments(question)]
        whole = satisfiable(necessary(question), "glucose")
        assert parts and (all(parts) or not whole) and whole == (n == 11)


def test_opposite_rankings_pad_a_proof_to_more_environments():
    found = search("ordinality resolute condorcet strategy-proofness", n=9, domain="tie-free")
    assert (found.verdict, found.checked_by) == ("impossible", "certificate")


def test_a_part_leaves_out_what_asks_for_a_profile():
    """On two rows that agree on the best, nothing else need ever win."""
    problem = necessary(ask("ordinality resolute majority onto", 3, 3, "tie-free"))
    part = Subdomain(rows=((0, 1, 2), (0, 2, 1)))
    assert satisfiable(on_part(problem, part), "glucose")
    assert not satisfiable(replace(problem, part=part), "glucose")


def test_the_checker_finds_by_keys_the_profiles_that_it_would_row_by_row():
    random, keyed = Random(3), 0
    for _ in range(40):
        question = ask([random_counting_axiom(random)], *random.choice(SIZES))
        for guarded in unconditional(written_out(question, Shape(Form.ORDERS)).requirements[0][1])[
            :2
        ]:
            if isinstance(found := matches(guarded, question.setting), KeyedMatches):
                plain = Matches(2, guarded.guards, found.setting)
                for in_order in (False, True):
                    assert set(found.listed(in_order=in_order)) == set(
                        plain.listed(in_order=in_order)
                    )
                keyed += 1
    assert keyed >= 4


def test_ways_that_are_soon_refuted_are_dropped_and_no_others(monkeypatch):
    """Participation gives half-way monotonicity (Sanver and Zwicker), not strategy-proofness."""

    @axiom("half-way")
    def half_way(r: Profile, s: Profile, i: Environment, f: Hypothesis, g: Hypothesis):
        turned = every(Hypothesis, lambda x, y: iff(prefers(r, i, x, y), prefers(s, i, y, x)))
        both = differ_only_at(r, s, i) & turned & winners(r).has(f) & winners(s).has(g)
        return implies(both, ~prefers(r, i, g, f))

    monkeypatch.setattr(lazy, "MANY_WAYS", 0)
    for unwanted, possible in [(half_way, False), ("strategy-proofness", True)]:
        asked = LIBRARY.question(
            "ordinality resolute participation", [unwanted], 2, 3, "tie-free", "all"
        )
        engine = lazy.LazyGrounding(necessary(asked), "glucose", lazy.Tuning(least_up_to=0))
        assert engine.satisfiable() == possible and engine.options


def test_an_example_that_is_listed_by_its_winners_has_a_certificate():
    @axiom("each-nominates")
    def nominates(r: Profile, i: Environment):
        return some(winners(r), lambda f: every(Hypothesis, lambda g: ~prefers(r, i, g, f)))

    @axiom("all-tops-win")
    def all_tops(r: Profile, i: Environment, f: Hypothesis):
        return implies(every(Hypothesis, lambda g: ~prefers(r, i, g, f)), winners(r).has(f))

    found = search(["ordinality", all_tops], without=[nominates], n=1)
    assert (found.verdict, found.checked_by) == ("impossible", "certificate")
