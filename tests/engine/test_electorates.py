"""Axioms that remove environments: what they mean, and each command that takes them."""

import json
from collections import Counter
from itertools import product
from random import Random

import pytest
from formulas import random_counting_axiom

from axioms import (
    ALL_ENVIRONMENTS,
    ALL_HYPOTHESES,
    Coalition,
    Environment,
    Hypothesis,
    InputError,
    Profile,
    atlas,
    axiom,
    check,
    count_of,
    every,
    implies,
    minimum_of,
    rule,
    search,
    some,
    variables,
    where,
)
from axioms.engine.contradiction import Contradiction
from axioms.engine.search.ground import solve_plainly
from axioms.engine.search.lazy import solve
from axioms.engine.search.problem import Problem, necessary
from axioms.evidence.tables import check_table
from axioms.grounding.guarded_clauses import requirement_of
from axioms.kernel.impossibility import ImpossibleAt
from axioms.language.evaluate import World
from axioms.library.names import Library
from axioms.model.setting import Setting
from axioms.model.tables import Form, Shape

LIBRARY = Library()
TWO = {"m": 2, "domain": "tie-free"}
# With one winner, a table of two opposite rows is impossible under these.
FAIR = "ordinality anonymity neutrality resolute"
(r, s), (i, j) = variables(Profile, "r s"), variables(Environment, "i j")
(E,), (f,) = variables(Coalition, "E"), variables(Hypothesis, "f")


def winners(r):
    return r.choice(ALL_HYPOTHESES)


def value(formula, risks, **values):
    world = World.of(Setting(len(risks), 2), lambda table, menu: frozenset({len(table) % 2}))
    named_values = {x.node: values.get(str(x)) for x in (i, j, E, f)}
    return world.value(formula.node, {r.node: risks, **named_values})


def test_rows_keep_their_order_and_environments_their_names():
    risks = ((0, 1), (2, 3), (4, 5), (6, 7))
    assert value(r.without(i).without(j), risks, i=0, j=2) == ((2, 3), (6, 7))
    assert value(r.only(E).without(i), risks, E=frozenset({3, 1, 0}), i=1) == ((0, 1), (6, 7))
    assert value(r.without(i).only(E), risks, E=frozenset({1, 2}), i=1) == ((4, 5),)
    assert r.only(ALL_ENVIRONMENTS) is r


def test_an_axiom_asks_nothing_where_no_one_can_leave():
    @axiom("someone-is-idle")
    def idle(r: Profile):
        return some(Environment, lambda k: winners(r) == winners(r.without(k)))

    @axiom("robust-winners-win")
    def robust(r: Profile, f: Hypothesis):
        always = every(Environment, lambda k: winners(r.without(k)).has(f))
        return implies(always, winners(r).has(f))

    @axiom("each-part-has-an-idle-member")
    def in_part(r: Profile, E: Coalition):
        return some(E, lambda k: winners(r.only(E)) == winners(r.only(E).without(k)))

    for each in (idle, robust, in_part):
        assert search([each, "resolute"], n=2, **TWO).verdict == "possible"
    assert search("resolute", without=[idle], n=1, **TWO).verdict == "impossible"
    assert search("resolute", without=[idle], n=2, **TWO).verdict == "possible"


def test_each_kind_of_binder_skips_what_leaves_no_row():
    one_row = ((0, 1),)
    assert not value(some(Environment, lambda k: winners(r.without(k)).has(f)), one_row, f=0)
    assert value(count_of(Environment, lambda k: winners(r.without(k)).has(f)), one_row, f=0) == 0
    with pytest.raises(InputError, match="cannot skip"):
        minimum_of(Environment, lambda k: where(winners(r.without(k)).has(f), 1, 0))


@pytest.mark.parametrize(
    ("write", "why"),
    [
        (lambda: r.without(i).risk(j, f), "only a choice can be read"),
        (lambda: s == r.without(i), "a whole profile and a part"),
        (lambda: r.without(i) != r.without(j), "rows do not correspond"),
        (lambda: r.only([i, j]) == s.only(E), "rows do not correspond"),
        (lambda: r.only([]), "picks no rows"),
        (lambda: where(i == j, r.only(E), r), "part of a profile"),
        (lambda: r.without(E), "expected an environment"),
    ],
)
def test_what_has_no_clear_meaning_is_refused(write, why):
    with pytest.raises(InputError, match=why):
        write()


def every_rule():
    """For one and for two environments, each of which names the better of two hypotheses."""
    tables = [x for n in (1, 2) for x in product((0, 1), repeat=n)]
    for chosen in product([{0}, {1}, {0, 1}], repeat=len(tables)):
        yield dict(zip(tables, chosen, strict=True))


def participates(rule):
    staying_out = ((x, x[k], (x[1 - k],)) for x in product((0, 1), repeat=2) for k in (0, 1))
    return not any(own in rule[rest] and 1 - own in rule[x] for x, own, rest in staying_out)


def reinforces(rule):
    shared = {x: rule[x[:1]] & rule[x[1:]] for x in product((0, 1), repeat=2)}
    return all(rule[x] == both for x, both in shared.items() if both)


@pytest.mark.parametrize(
    ("name", "has"), [("participation", participates), ("reinforcement", reinforces)]
)
def test_counts_agree_with_trying_every_rule(name, has):
    expected = sum(map(has, every_rule()))
    assert search(["ordinality", name], count=True, **TWO).count == expected
    assert search("ordinality", without=name, count=True, **TWO).count == 3**6 - expected


@pytest.mark.slow
def test_verdicts_agree_with_the_plain_grounder_and_each_is_certified():
    random, seen = Random(0), Counter()
    for _ in range(14):
        wanted = ["ordinality", random.choice(["anonymity", "neutrality", "majority", "onto"])]
        mine = [random_counting_axiom(random), random.choice(["participation", "reinforcement"])]
        cut = random.randint(1, 2)
        question = LIBRARY.question(wanted + mine[:cut], mine[cut:], 3, 2, "tie-free", "all")
        if not (problem := necessary(question)).exact:
            continue
        signed_axioms = (x for x in question.signed_axioms if x.axiom.name != "ordinality")
        written = tuple((x, requirement_of(x, question.setting)) for x in signed_axioms)
        table = solve(problem, "glucose")
        plain = solve_plainly(Problem(question.setting, Shape(Form.ORDERS), written), "glucose")
        assert bool(table) == bool(plain), question.signed_axioms
        if table:
            check_table(question, table)
        else:
            assert Contradiction(question).certificate["refutation"]
        seen[bool(table)] += 1
    assert min(seen[True], seen[False]) >= 3


def test_universal_axioms_hold_at_each_size_and_the_scope_says_so():
    assert search(FAIR, n=3, **TWO).verdict == "possible"
    found = search(f"{FAIR} participation", n=3, **TWO)
    assert (found.verdict, found.checked_by) == ("impossible", "certificate")
    assert found.scope.startswith("n = 3 (one rule for every number of environments from 1 to 3)")


def test_an_axiom_that_asks_for_a_profile_holds_at_n_alone():
    """One environment that always has its way is a dictator, and is none among three."""
    found = search("ordinality majority participation non-dictatorship", n=3, **TWO)
    assert found.verdict == "possible"
    assert "with non-dictatorship read at the largest n alone" in found.scope


def test_to_fail_a_universal_axiom_is_to_fail_it_at_some_size():
    @axiom("resolute-among-several")
    def among_several(r: Profile, i: Environment, j: Environment, f: Hypothesis, g: Hypothesis):
        return implies((i != j) & winners(r).has(f) & winners(r).has(g), f == g)

    asked = {"without": "resolute", "n": 2, **TWO}
    assert search(["ordinality", among_several], **asked).verdict == "impossible"
    assert (
        search(["ordinality", among_several, "positive-involvement"], **asked).verdict == "possible"
    )


def test_a_symmetry_is_used_only_if_it_follows_at_each_size():
    @axiom("anonymous-among-three")
    def among_three(r: Profile, s: Profile, i: Environment, j: Environment):
        three = count_of(Environment, lambda k: True) == 3
        swapped = r.without(i).without(j) == s.without(i).without(j)
        crossed = (r.only([i]) == s.only([j])) & (r.only([j]) == s.only([i]))
        return implies(three & swapped & crossed, winners(r) == winners(s))

    question = LIBRARY.question(
        [among_three, "neutrality", "resolute"], (), 3, 2, "tie-free", "all"
    )
    assert not necessary(question).shape.anonymous
    assert search([*question.axioms, "ordinality"], n=3, **TWO).verdict == "possible"


def test_the_kernel_does_not_take_the_question():
    with pytest.raises(InputError, match="fixed set of environments"):
        _ = ImpossibleAt(LIBRARY.question("PO", "participation", 2, 3, "reals", "all")).premises


def test_a_certificate_holds_only_for_its_sizes(checkout, tmp_path):
    stored = checkout / "certificates/reinforcement-8.json"
    assert "from 1 to 8" in check(stored).files[0].reason
    for change, why in [
        (lambda rows: rows.append(rows[0]), "does not have 1 to 8 rows"),
        (lambda rows: rows.pop(), "does not follow from"),
    ]:
        content = json.loads(stored.read_text(encoding="utf-8"))
        change(max(content["profiles"], key=len))
        (tmp_path / "changed.json").write_text(json.dumps(content))
        assert why in check(tmp_path).files[0].reason


def test_a_table_is_checked_at_each_size(tmp_path):
    path = tmp_path / "table.json"
    search("ordinality majority participation", n=3, certificate=path, **TWO)
    assert check(path).exit_code == 0
    content = json.loads(path.read_text(encoding="utf-8"))
    content["table"]["choices"]["f g"]["0 1"] = "f g"
    path.write_text(json.dumps(content))
    assert "does not meet `majority`" in check(path).files[0].reason


def test_a_smaller_table_is_read_off_its_pairs_in_a_certificate():
    found = search("IIH IR alpha beta anonymity neutrality participation resolute", n=3, m=3)
    assert (found.verdict, found.checked_by) == ("impossible", "certificate")


def test_a_counter_rule_shows_the_size_at_which_it_fails(cli, script):
    mine = script("""
        claim("mine/joining", says="Anonymous rules have participation.", expected="refuted",
              by=counter_rule("ordinality anonymity", without="participation", n=3, m=2))
        """)
    assert (
        cli("verify --out found", mine).returncode
        == cli("check found --load", mine).returncode
        == 0
    )


def test_a_witness_passes_over_the_tables_with_no_rows():
    @axiom("parts-agree")
    def parts_agree():
        return some(Profile, lambda r: every(Coalition, lambda E: winners(r.only(E)) == winners(r)))

    assert rule("mean", parts_agree, n=3).axioms["parts-agree"].verdict == "proved"


def test_a_paper_is_told_the_scope(tmp_path):
    search(f"{FAIR} participation", n=3, latex=tmp_path / "found.tex", **TWO)
    assert "One rule for each number from 1 up to $n = 3$" in (tmp_path / "found.tex").read_text()


def test_an_atlas_does_not_join_answers_about_different_electorates():
    """Every known rule has this at two environments, and none at one."""

    @axiom("several")
    def several(r: Profile, i: Environment, f: Hypothesis):
        return some(Environment, lambda j: j != i) | (winners(r).has(f) & ~winners(r).has(f))

    (size,) = atlas([several, "positive-involvement"], n=2, **TWO).sizes
    assert "a set with positive-involvement needs one rule for every number" in size.scope
    assert list(map(set, size.minimal_impossible)) == [{"several", "positive-involvement"}]


def test_rule_finds_the_smallest_table_and_check_replays_it(tmp_path):
    (found,) = rule("copeland", "reinforcement", n=6, out=tmp_path).axioms.values()
    assert (found.verdict, found.witness["n"]) == ("refuted", 3)
    assert "proved for fewer" in found.reason and check(tmp_path).exit_code == 0
    at_two = rule("copeland", "reinforcement")
    assert at_two.axioms["reinforcement"].verdict == "proved" and "-n 3" in at_two.notes[0]


def test_rule_tests_a_python_function_at_each_size():
    def second_worst(risks):
        return sorted(risks)[-2:][0]

    found = rule(second_worst, "reinforcement", n=5, m=2).axioms["reinforcement"]
    assert (found.verdict, found.witness["n"]) == ("refuted", 2)


def test_rule_holds_each_axiom_to_each_size_once_one_of_them_varies():
    @axiom("lone-environments-lose")
    def lone(r: Profile, i: Environment, f: Hypothesis, g: Hypothesis):
        alone = count_of(Environment, lambda j: True) == 1
        return implies(alone & winners(r).has(f), r.risk(i, g) <= r.risk(i, f))

    assert rule("mean", lone, n=3).axioms[lone.name].verdict == "proved"
    assert rule("mean", [lone, "participation"], n=3).axioms[lone.name].verdict == "refuted"


def test_rule_says_why_it_needs_the_smaller_tables():
    with pytest.raises(InputError, match=r"give one weight .* tables of 1 to 2 environments"):
        rule("mean:weights=1,2", "participation")


@pytest.mark.slow
def test_a_function_that_meets_them_is_only_tested():
    (found,) = rule(lambda risks: sum(risks), "reinforcement", m=2).axioms.values()
    assert found.verdict == "tested" and "from 1 to 2" in found.scope


def test_the_library_has_the_axioms_that_vary():
    varying = {x.name for x in LIBRARY.axioms.values() if x.varies_electorate}
    assert varying == {"participation", "reinforcement", "positive-involvement"}
