"""Lifting must prove what is true at every larger size, and never what is not."""

import time
from dataclasses import replace
from itertools import islice, product
from random import Random

import pytest
import wordings
from formulas import random_axiom

from axioms import (
    ALL_HYPOTHESES,
    Environment,
    Formula,
    Hypothesis,
    Profile,
    Real,
    axiom,
    count_of,
    every,
    implies,
    impossible_from,
    maximum_of,
    search,
    some,
    total,
)
from axioms.claims.declare import Checks
from axioms.engine import lifting
from axioms.engine.answer import answer
from axioms.engine.lifting import by_lifting
from axioms.errors import InputError, RejectedError
from axioms.kernel.facts import Step
from axioms.kernel.impossibility import ImpossibleFrom, full_menu
from axioms.kernel.proving import check
from axioms.language.domains import in_domain
from axioms.language.evaluate import World
from axioms.language.question import Question
from axioms.language.tree import variable
from axioms.library.names import Library
from axioms.model.profiles import Domain
from axioms.model.setting import Setting
from axioms.tactics.interface import ObstacleError

OWN_WORDS = """
@axiom("signs")
def signs(p: Profile, q: Profile, a: Hypothesis, b: Hypothesis) -> Formula:
    def same(i, x, y):
        return iff(p.risk(i, x) <= p.risk(i, y), q.risk(i, x) <= q.risk(i, y))

    alike = every(Environment, lambda i: same(i, a, b) & same(i, b, a))
    return implies(alike, p.choice(a, b) == q.choice(a, b))


@axiom("nobody-rules")
def nobody_rules(i: Environment) -> Formula:
    def overruled(p, a, b):
        return (p.risk(i, a) < p.risk(i, b)) & p.choice(a, b).has(b)

    return some(Profile, lambda p: some(Hypothesis, lambda a, b: overruled(p, a, b)))
"""
DRAWS = """
@axiom("draws")
def draws(r: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
    ahead = count_of(Hypothesis, lambda h: some(Environment, lambda i: r.risk(i, h) < r.risk(i, f)))
    return implies(ahead == 0, r.choice(f, g).has(f))
"""


def goal(axioms, n=2, m=3, *, without=(), domain="reals", menus="all", more="nm"):
    question = Library(vars(wordings).values()).question(axioms, without, n, m, domain, menus)
    return ImpossibleFrom(question, "n" in more, "m" in more)


def proved(wanted):
    return check(by_lifting(wanted), wanted)


@pytest.mark.slow
def test_a_users_own_wording_of_arrows_theorem_is_lifted(cli, script):
    done = cli(
        "search transitivity PO signs nobody-rules --all-sizes --json --load", script(OWN_WORDS)
    )
    lifted = done.json["lifted"]
    assert (done.returncode, lifted["environments"], lifted["hypotheses"]) == (0, True, True)
    assert lifted["together"]
    assert (
        lifted["scope"] == "every finite n ≥ 2, any hypothesis set of 3 or more, all real profiles"
    )
    assert {"Z3", "induction on finite sets"} <= set(lifted["trusted"])


def test_a_direction_that_is_false_gets_its_rule_and_is_not_open(cli):
    done = cli("search PO CI -n 1 -m 2 --all-sizes --json")
    lifted = done.json["lifted"]
    assert (done.returncode, lifted["environments"], lifted["hypotheses"]) == (0, False, True)
    assert lifted["scope"].startswith("n = 1, any hypothesis set of 2 or more")
    assert "a rule at n = 2, m = 2" in lifted["reason"]
    assert lifted["directions"]["environments"]["rule"]["description"]


def test_a_lifted_proof_checks_the_first_size_too():
    found = search("pareto-indifference single-valued", n=1, m=2, all_sizes=True, check_seconds=0)
    assert found.checked_by == "kernel" and "Z3" in found.trusted


def test_a_lift_that_stays_open_checks_nothing():
    setting = {"n": 2, "m": 2, "domain": "single-peaked", "check_seconds": 0}
    found = search("anonymity neutrality ordinality single-valued", all_sizes=True, **setting)
    assert (found.verdict, found.checked_by, found.lifted.routes) == ("impossible", None, [])


def test_a_divisor_that_the_domain_keeps_from_zero_does_not_stop_a_lift():
    @axiom("no-worse-ratio-wins")
    def ratio(r: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
        no_worse = every(Environment, lambda i: r.risk(i, f) / r.risk(i, g) <= 1)
        return implies(no_worse & (f != g), r.choice(f, g) == {f})

    assert proved(goal([ratio], 1, 2, domain="positive", more="m"))


def test_an_open_direction_names_the_axiom_in_the_way_and_exits_3(cli, script):
    done = cli("search draws single-valued IIH IR -m 2 --all-sizes --load", script(DRAWS))
    assert (done.returncode, done.stdout.split()[0]) == (3, "impossible")
    assert "with more environments: open: draws takes a sum over the hypotheses" in done.stdout
    assert (
        "Try stating it with" in done.stdout and "At n = 3, m = 2 it is impossible" in done.stdout
    )
    assert "proved" not in done.stdout


def test_a_divisor_that_no_proof_can_vouch_for_is_named_with_the_way_out():
    @axiom("lower-mean-wins")
    def lower_mean(r: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
        gap = total(Environment, lambda i: r.risk(i, g) - r.risk(i, f))
        return implies(gap / count_of(Environment, lambda i: True) >= 0, r.choice(f, g) == {f})

    with pytest.raises(ObstacleError, match=r"lower-mean-wins divides by zero.*Try multiplying"):
        by_lifting(ImpossibleFrom(Question((lower_mean,), (), Setting(1, 2)), False, True))


@pytest.mark.slow
def test_a_settled_direction_outlasts_one_that_runs_out_of_time(monkeypatch):
    def slowly(wanted):
        time.sleep(600 * wanted.environments)
        return by_lifting(wanted)

    monkeypatch.setattr(lifting, "by_lifting", slowly)
    found = search("pareto-indifference single-valued", n=1, m=2, all_sizes=True, timeout=8).lifted
    assert [each.verdict for each in found.directions] == ["open", "proved"]
    assert "timed out" in found.reason and found.scope.startswith("n = 1, any hypothesis set")


def test_pair_menus_give_no_meaning_to_the_full_menu_of_more_hypotheses():
    @axiom("all tie")
    def all_tie(r: Profile, h: Hypothesis) -> Formula:
        return r.choice(ALL_HYPOTHESES).has(h)

    found = search([all_tie, "single-valued"], n=1, m=2, menus="pairs", all_sizes=True).lifted
    assert (found.environments, found.hypotheses, found.together) == (True, False, False)
    assert "larger menus than pairs" in found.reason


def test_a_possibility_is_not_lifted(cli):
    done = cli("search PO IIH IR --all-sizes --json")
    lifted = done.json["lifted"]
    assert (done.returncode, lifted["environments"], lifted["hypotheses"]) == (0, False, False)
    assert cli("search PO IIH IR --json").json["lifted"] is None


@axiom("near-unanimity")
def near_unanimity(r: Profile, f: Hypothesis, g: Hypothesis, j: Environment) -> Formula:
    others = every(Environment, lambda i: (i == j) | (r.risk(i, f) < r.risk(i, g)))
    return implies(others, r.choice(f, g) == {f})


def test_an_axiom_that_a_merge_loses_is_named():
    # Acyclicity lets all but one decide exactly when n is above m (Nakamura's theorem).
    axioms = ["acyclicity", near_unanimity]
    assert proved(goal(axioms, 3, 3, more="m")).scope.startswith("n = 3, any hypothesis set of 3")
    with pytest.raises(
        ObstacleError, match="near-unanimity may fail once copies of an environment or"
    ):
        by_lifting(goal(axioms, 3, 3, more="n"))


def test_named_witnesses_are_kept_however_they_coincide():
    theorem = proved(goal("acyclicity PO minimal-liberalism", domain="tie-free"))
    assert theorem.scope == "every finite n ≥ 2, every finite m ≥ 3, all tie-free real profiles"


def test_a_domain_is_not_left():
    # Only a tie can force two hypotheses to be chosen.
    axioms = "pareto-indifference single-valued"
    assert proved(goal(axioms, 1, 2, menus="pairs")).scope.endswith("pair menus only")
    with pytest.raises(ObstacleError):
        by_lifting(goal(axioms, 1, 2, domain="tie-free"))
    with pytest.raises(ObstacleError, match="axis"):
        by_lifting(goal(axioms, 1, 2, domain="single-peaked"))


@pytest.mark.parametrize("name", ["reals", "positive", "tie-free", "grid:0,2"])
def test_the_kernel_is_told_the_domain_that_a_search_has(name):
    domain, r = Domain.parse(name), variable("r", "profile")
    for row in product(range(3), repeat=3):
        inside = World(1, range(3)).value(in_domain(r, domain), {r: (row,)})
        assert inside == all(domain.conditions(row))


def test_a_proof_of_something_else_is_rejected():
    one, any_number = goal("PO CI", 1, 2, more="m"), goal("PO CI", 1, 2)
    fact = by_lifting(one)
    with pytest.raises(RejectedError, match="does not say"):
        check(fact, any_number)
    leap = Step("leap", (), (~Formula(any_number.sizes)).node, (), None)
    with pytest.raises(RejectedError, match="does not follow"):
        check(leap, any_number)
    lifted = goal("pareto-indifference single-valued", 1, 2)
    weaker = goal("single-valued", 1, 2)
    borrowed = Step("borrowed", (), (~Formula(weaker.sizes)).node, (by_lifting(lifted),), None)
    with pytest.raises(RejectedError, match="assumes pareto-indifference"):
        check(borrowed, weaker)


@pytest.mark.slow
def test_a_script_claims_a_lifted_result_and_cites_it(cli, script):
    source = """
    AXIOMS = "pareto-indifference single-valued"
    claim("mine/ties", says="Ties.", expected="proved", by=impossible_from(AXIOMS, n=1, m=2))
    two = some(Hypothesis, lambda f, g: f != g)
    torn = ~named("single-valued").statement
    theorem = step("torn", [], implies(two, torn), by=[cite("mine/ties")], wrong_twin=torn)
    claim("mine/torn", says="Torn.", expected="proved", by=proof(theorem, model="mean"))
    claim("mine/false", says="No.", expected="proved", by=impossible_from("PO CI", n=1, m=2))
    """
    done = cli("verify --json", script(source))
    false, ties, torn = done.json["claims"]
    assert [x["verdict"] for x in (ties, torn, false)] == ["proved", "proved", "unknown"]
    assert "PO, CI is possible at n = 2" in false["reason"]
    assert done.returncode == 1


def test_a_claim_needs_a_direction_and_an_axiom():
    with pytest.raises(InputError, match="nothing to lift"):
        impossible_from("PO", environments=False, hypotheses=False)
    with pytest.raises(InputError, match="at least one axiom"):
        impossible_from([])


@pytest.mark.slow
def test_theorem_1_is_lifted_from_one_environment_and_can_be_cited():

    method = impossible_from("alpha beta PO IIH IR CI", n=1)
    assert method.run(Checks()).scope.startswith("every finite n, ")
    theorem = check(method.citable(), cross_check=False)
    assert set(theorem.premises) == {"alpha", "beta", "PO", "IIH", "IR", "conclusiveness"}


@pytest.mark.slow
def test_anonymity_is_lifted_through_the_power_that_it_denies():
    assert "anonymity" in proved(goal("transitivity PO IIH IR anonymity")).premises


@pytest.mark.slow
def test_neutrality_needs_padding_by_the_mean_and_fails_with_more_environments():
    axioms = "alpha PO IIH IR neutrality no-veto"
    assert proved(goal(axioms, more="m")).scope.startswith("n = 2, ")
    assert answer(goal(axioms, 3).question, "glucose").verdict == "possible"
    with pytest.raises(ObstacleError):
        by_lifting(goal(axioms, more="n"))


@pytest.mark.slow
def test_several_winners_are_not_lifted_to_more_hypotheses():
    axioms = "ordinality optimist pessimist each-can-win no-nominator"
    with pytest.raises(ObstacleError, match="Try adding an axiom that what all rank below"):
        by_lifting(goal(axioms, domain="tie-free", more="m"))


@pytest.mark.slow
@pytest.mark.parametrize("last", ["non-dictatorship", "anonymity"])
def test_gibbard_and_satterthwaite_is_lifted_in_other_words(last):
    theorem = proved(goal(f"ordinality resolute each-can-win optimist {last}", domain="tie-free"))
    assert theorem.scope.startswith("every finite n ≥ 2, every finite m ≥ 3")
    assert "the set of all hypotheses is a menu" in theorem.premises


@pytest.mark.slow
def test_hansson_is_lifted_through_both_powers_that_anonymity_denies():
    assert proved(goal("transitivity IIH ordinality anonymity neutrality non-null"))


@pytest.mark.slow
def test_no_dictator_in_other_words_is_lifted_to_more_hypotheses():
    @axiom("a-best-loses")
    def loses(i: Environment):
        def best_loses(r, f):
            best = every(Hypothesis, lambda g: r.risk(i, f) <= r.risk(i, g))
            return best & ~r.choice(ALL_HYPOTHESES).has(f)

        return some(Profile, lambda r: some(Hypothesis, lambda f: best_loses(r, f)))

    axioms = ["ordinality", "efficient", "resolute", "monotonicity", loses]
    assert proved(goal(axioms, domain="tie-free", more="m"))


def test_counts_and_anonymity_are_kept_by_environments_that_tie_everything():
    axioms = "ordinality anonymity neutrality condorcet fishburn"
    assert "condorcet" in proved(goal(axioms, 3, more="n")).premises
    with pytest.raises(ObstacleError, match="keep a new hypothesis that all rank last from"):
        by_lifting(goal(axioms, 3, more="m"))


@pytest.mark.slow
def test_efficiency_keeps_new_hypotheses_from_winning():
    theorem = proved(goal("margin-based efficient kelly-strategy-proofness", 3))
    assert theorem.scope == "every finite n ≥ 3, every finite m ≥ 3, all real profiles"


@pytest.mark.slow
@pytest.mark.parametrize(
    "axioms", ["is:worst-case IR", "is:mean IR", "alpha beta IIH unit-comparability pigou-dalton"]
)
def test_a_conflict_about_risk_values_is_lifted_and_a_direct_search_agrees(axioms):
    assert proved(goal(axioms)).scope.startswith("every finite n ≥ 2, any hypothesis set of 3")
    assert verdict(goal(axioms).question, 3, 3) == "impossible"


def test_a_conflict_with_rescaling_that_more_environments_escape_is_not_lifted():
    @axiom("lone-margin")
    def lone(r: Profile, f: Hypothesis, g: Hypothesis, i: Environment):
        alone = every(Environment, lambda j: j == i)
        near = abs(r.risk(i, f) - r.risk(i, g)) <= 1
        return implies(alone & near, r.choice(f, g).has(f))

    @axiom("wide-margin")
    def wide(r: Profile, f: Hypothesis, g: Hypothesis):
        ahead = every(Environment, lambda i: r.risk(i, f) + 2 <= r.risk(i, g))
        return implies(ahead, r.choice(f, g) == {f})

    axioms = [lone, wide, "IR"]
    assert proved(goal(axioms, 1, 2, more="m"))
    assert verdict(goal(axioms, 1, 2).question, 2, 2) == "possible"
    with pytest.raises(ObstacleError, match="lone-margin may fail once"):
        by_lifting(goal(axioms, 1, 2, more="n"))


def test_what_a_maximum_implies_holds_at_every_size():
    @axiom("lower-worst-case-wins")
    def worst(r: Profile, f: Hypothesis, g: Hypothesis):
        ours, theirs = (maximum_of(Environment, lambda i, h=h: r.risk(i, h)) for h in (f, g))
        return implies(ours < theirs, r.choice(f, g) == {f})

    assert proved(goal([worst], without=["PO"]))
    with pytest.raises(ObstacleError):
        by_lifting(goal([worst], without=["strong-pareto"]))


def test_a_count_of_all_the_environments_is_not_kept():
    @axiom("half")
    def half(r: Profile, f: Hypothesis, g: Hypothesis):
        votes = count_of(Environment, lambda i: r.risk(i, f) < r.risk(i, g))
        return implies(2 * votes == count_of(Environment, lambda i: True), r.choice(f, g) == {f})

    assert verdict(goal([half], 2, 2).question, 2, 2) == "impossible"
    assert verdict(goal([half], 2, 2).question, 3, 2) == "possible"
    with pytest.raises(ObstacleError, match="half may fail once"):
        by_lifting(goal([half], 2, 2, more="n"))
    assert proved(goal([half], 2, 2, more="m"))


def test_the_full_menu_is_a_premise_only_where_the_hypotheses_are_finitely_many():
    assert full_menu in goal("resolute").premises and "every finite m" in goal("resolute").scope
    assert full_menu not in goal("single-valued").premises + goal("resolute", more="n").premises


@pytest.mark.slow
def test_two_witnesses_meet_at_the_profile_where_everything_ties():
    @axiom("constant")
    def constant(r: Profile, s: Profile):
        return r.choice(ALL_HYPOTHESES) == s.choice(ALL_HYPOTHESES)

    assert proved(goal("resolute monotonicity", without=[constant]))
    with pytest.raises(ObstacleError, match="not constant asks for several profiles"):
        by_lifting(goal("resolute monotonicity", without=[constant], domain="tie-free"))


TWO = {"n": 2, "m": 2, "domain": "tie-free"}
SYMMETRIC = "ordinality anonymity neutrality resolute participation"


def test_an_electorate_that_varies_is_lifted_in_n_for_nothing():
    found = search(SYMMETRIC, all_sizes=True, **TWO).lifted
    assert found.environments and found.directions[0].checked_by == "certificate"
    assert found.scope.startswith("every finite n ≥ 2 (one rule for every number of environments")
    assert search(SYMMETRIC, **TWO | {"n": 3}).verdict == "impossible"
    assert impossible_from(SYMMETRIC, hypotheses=False, **TWO).run(Checks()).scope == found.scope


def test_what_only_the_largest_electorate_must_meet_is_not_lifted():
    axioms, alone = "ordinality participation condorcet non-dictatorship", TWO | {"n": 1}
    found = search(axioms, all_sizes=True, **alone)
    assert (found.verdict, found.lifted.directions[0].verdict) == ("impossible", "false")
    with pytest.raises(ObstacleError, match="non-dictatorship asks for some profile"):
        impossible_from(axioms, hypotheses=False, **alone).run(Checks())


POOL = """PO strong-pareto pareto-indifference transitivity quasi-transitivity acyclicity
single-valued anonymity positive-responsiveness CI no-veto non-null minimal-liberalism""".split()  # noqa: SIM905


def verdict(question, n, m):
    at_size = replace(question, setting=replace(question.setting, n=n, m=m))
    return answer(at_size, "glucose", named_rules=False).verdict


def random_impossibilities(seed):
    random, library = Random(seed), Library()
    while True:
        axioms = library.each_axiom(["IIH", "IR", *random.sample(POOL, random.randint(1, 3))])
        axioms += (random_axiom(random, arity=1),) * (random.random() < 0.4)
        n, m = random.choice([(1, 2), (2, 2), (2, 2), (2, 3)])
        domain = Domain(random.choice(["reals", "tie-free"]))
        question = Question(axioms, (), Setting(n, m, domain, "pairs"))
        if verdict(question, n, m) == "impossible":
            yield question


def counting(random):
    """An axiom about the winners, with a count of environments in its premise."""
    strict, everyone = random.random() < 0.7, random.random() < 0.3
    least, wins = random.randint(0, 1), random.random() < 0.5

    def said(r: Profile, f: Hypothesis, g: Hypothesis):
        def votes(x, y):
            ahead = Real.__lt__ if strict else Real.__le__
            return count_of(Environment, lambda i: ahead(r.risk(i, x), r.risk(i, y)))

        bar = count_of(Environment, lambda i: True) - 1 if everyone else votes(g, f) + least
        winners = r.choice(ALL_HYPOTHESES)
        return implies((f != g) & (votes(f, g) >= bar), winners.has(f) if wins else ~winners.has(g))

    return axiom(f"counting-{strict}-{everyone}-{least}-{wins}")(said)


VOTING = "anonymity neutrality resolute efficient condorcet majority fishburn"


def random_voting_impossibilities(seed):
    random, library = Random(seed), Library(vars(wordings).values())
    while True:
        axioms = library.each_axiom(["ordinality", *random.sample(VOTING.split(), 3)])
        axioms += (counting(random),) * (random.random() < 0.6)
        n, domain = random.randint(1, 2), Domain(random.choice(["reals", "reals", "tie-free"]))
        question = Question(axioms, (), Setting(n, 2, domain))
        if verdict(question, n, 2) == "impossible":
            yield question


@pytest.mark.parametrize(
    "questions, seed, count",
    [
        (random_impossibilities, 0, 3),
        pytest.param(random_voting_impossibilities, 0, 4, marks=pytest.mark.slow),
        pytest.param(random_impossibilities, 2, 6, marks=pytest.mark.slow),
        pytest.param(random_voting_impossibilities, 1, 10, marks=pytest.mark.slow),
    ],
)
def test_what_is_lifted_is_impossible_at_larger_sizes(questions, seed, count):
    outcomes = set()
    for question in islice(questions(seed), count):
        n, m = question.setting.n, question.setting.m
        for more, sizes in (("n", [(n + 1, m), (n + 2, m)]), ("m", [(n, m + 1)])):
            wanted = ImpossibleFrom(question, more == "n", more == "m")
            found = {verdict(question, *each) for each in sizes}
            try:
                proved(wanted)
                assert found == {"impossible"}, f"{question} at {question.setting}"
                outcomes.add("lifted")
            except ObstacleError:
                outcomes.add("false" if "possible" in found else "open")
    assert "lifted" in outcomes
    assert seed or "false" in outcomes, "the quick sample holds a case that must not lift"
