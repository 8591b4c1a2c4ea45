"""Tables with one entry for each orbit, against the plain grounder on every profile."""

import json
from collections import Counter
from itertools import combinations_with_replacement
from random import Random

import numpy as np
import pytest
import wordings
from formulas import random_axiom

from axioms import Environment, Hypothesis, Profile, axiom, check, count_of, implies, search, where
from axioms.engine.search.count import count_rules
from axioms.engine.search.ground import ground, solve_plainly
from axioms.engine.search.lazy import LazyGrounding, Tuning, satisfiable
from axioms.engine.search.multisets import multisets, numbers
from axioms.engine.search.parts import with_fewer_environments
from axioms.engine.search.problem import Problem, necessary, sufficient
from axioms.errors import RejectedError
from axioms.evidence.tables import check_table, read_table, table_content
from axioms.grounding.guarded_clauses import requirement_of
from axioms.library.names import Library
from axioms.model.tables import Form, Shape

LIBRARY = Library(vars(wordings).values())
RESOLUTE = "ordinality anonymity neutrality one-winner efficient"


def plainly(question, form):
    """With no shortcut but that ordinality, which the form gives, is not written out."""
    signed_axioms = [each for each in question.signed_axioms if each.axiom.name != "ordinality"]
    written = tuple((each, requirement_of(each, question.setting)) for each in signed_axioms)
    return Problem(question.setting, Shape(form), written, every_menu=True)


def test_multisets_are_numbered_in_order():
    listed = list(combinations_with_replacement(range(5), 4))
    assert multisets(5, 4).tolist() == list(map(list, listed))
    assert numbers(np.array(listed)[:, ::-1], 5).tolist() == list(range(len(listed)))


def test_thirteen_tie_free_environments_have_8568_entries():
    question = LIBRARY.question(RESOLUTE, (), 13, 3, "tie-free", "all")
    assert sufficient(question).variable_count == 3 * 8568


@pytest.mark.parametrize(
    ("n", "m"), [(2, 2), (3, 2), (2, 3), (3, 3), (5, 3), (6, 3), (7, 3), (3, 4)]
)
def test_moulins_condition(n, m):
    """An anonymous, neutral, efficient rule can have one winner just if no 2, ..., m divides n."""
    found = search(LIBRARY.each_axiom(RESOLUTE), n=n, m=m, domain="tie-free")
    assert (found.verdict == "possible") == all(n % each for each in range(2, m + 1))


def test_verdicts_and_counts_agree_on_random_axioms():
    random, seen = Random(0), Counter()
    sizes = [(3, 2, "reals"), (4, 2, "tie-free"), (2, 3, "single-peaked"), (2, 2, "grid:0,1")]
    for _ in range(40):
        n, m, domain = random.choice(sizes)
        symmetries = random.choice([["anonymity"], ["neutrality"], ["anonymity", "neutrality"]])
        wanted, unwanted = [random_axiom(random)], [random_axiom(random)] * random.randint(0, 1)
        wanted += random.sample(["PO", "CI", "onto", "single-valued", "risk-minimiser"], 1)
        question = LIBRARY.question(
            ["ordinality", *symmetries, *wanted], unwanted, n, m, domain, "all"
        )
        if "grid" in domain:
            question = LIBRARY.question([*symmetries, *wanted], unwanted, n, m, domain, "all")
        problem = sufficient(question)
        if not problem.exact or problem.shape == Shape(problem.form):
            continue
        reference = plainly(question, problem.form)
        table = LazyGrounding(problem, "glucose", Tuning(eager=0, per_round=5)).solve()
        assert bool(table) == bool(solve_plainly(reference, "glucose")), question.signed_axioms
        if table:
            check_table(question, table)
            check_table(question, read_table(table_content(table), question.setting))
            if m == 2:
                expected = count_rules(question, "glucose", lambda _, x=reference: ground(x))
                assert count_rules(question, "glucose") == expected
        seen[bool(table)] += 1
    assert min(seen[True], seen[False]) >= 6


@pytest.mark.parametrize("names", ["same-voters same-names", "same-margins same-names"])
def test_symmetry_in_other_words_shrinks_the_table_and_is_certified(names, tmp_path):
    axioms = LIBRARY.each_axiom(f"ordinality {names} one-winner efficient")
    question = LIBRARY.question(axioms, (), 3, 3, "tie-free", "all")
    assert necessary(question).shape == Shape(Form.ORDERS, anonymous=True, neutral=True)
    if "voters" in names:
        assert search(axioms, n=3, domain="tie-free", certificate=tmp_path / "c.json").certificate
        assert "derived from same-voters" in check(tmp_path, load=wordings.__file__).files[0].reason


def test_a_symmetry_of_the_full_menu_says_nothing_of_pairs():
    """The full menu may be chosen whole, while environment 1 decides each pair."""
    found = search(LIBRARY.each_axiom("ordinality same-voters"), without="CI", domain="tie-free")
    assert found.verdict == "possible"


def test_fishburn_fails_among_three_and_so_among_more():
    """With ties, no anonymous and efficient rule is Fishburn-strategyproof."""
    question = LIBRARY.question("ordinality anonymity efficient fishburn", (), 4, 3, "reals", "all")
    assert not all(satisfiable(each, "glucose") for each in with_fewer_environments(question))
    assert search(LIBRARY.each_axiom("ordinality anonymity fishburn")).verdict == "possible"


@pytest.mark.parametrize("name", ["orbits.json", "by-orbits.json"])
def test_the_samples_open(checkout, name):
    assert check(checkout / "tests/samples/format-2" / name, load=wordings.__file__).exit_code == 0


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda table: table.pop("anonymous"), "choices, not"),
        (lambda table: table["choices"]["f g h"].update({"0 1 2 | 0 1 2": "g"}), "not neutral"),
        (
            lambda table: table["choices"]["f g h"].update(
                dict.fromkeys(table["choices"]["f g h"], "f g h")
            ),
            "efficient",
        ),
    ],
)
def test_a_changed_table_of_orbits_is_rejected(checkout, tmp_path, change, why):
    sample = checkout / "tests/samples/format-2/by-orbits.json"
    content = json.loads(sample.read_text(encoding="utf-8"))
    change(content["table"])
    (tmp_path / "changed.json").write_text(json.dumps(content))
    assert why in check(tmp_path, load=wordings.__file__).files[0].reason


def test_a_schema_whose_permutations_number_their_profiles_differently():
    """Some orbits of its instances have none whose first profile is sorted."""

    @axiom("gaps")
    def gaps(r: Profile, s: Profile, i: Environment, f: Hypothesis, g: Hypothesis):
        def tied(t, j):
            return t.risk(j, f) == t.risk(j, g)

        def differs(j):
            return where(j == i, ~tied(s, j) & tied(r, j), ~tied(r, j) & tied(s, j))

        everywhere = count_of(Environment, differs) == count_of(Environment, lambda j: True)
        return implies(everywhere, r.choice(f, g) == {f})

    assert search([gaps, "anonymity", "IIH", "IR"], m=2, count=True).count == 0
    question = LIBRARY.question([gaps], (), 2, 2, "reals", "all")
    table = LazyGrounding(
        sufficient(LIBRARY.question("anonymity IIH IR", (), 2, 2, "reals", "all")), "glucose"
    ).solve()
    with pytest.raises(RejectedError, match="gaps"):
        check_table(question, table)
