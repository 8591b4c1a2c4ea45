"""`axioms audit`: the published example, and each search against brute force."""

import pickle
import re
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typesetting import needs_latex, plain_text, typeset

import axioms
from axioms.auditing import removal, standings
from axioms.auditing.occurrence import CANNOT, HAPPENS, NOT_FOUND
from axioms.auditing.removal import fewest_removals
from axioms.auditing.report import answer
from axioms.auditing.rescaling import least_rescaling
from axioms.library import pairs
from axioms.library.contest import Contest
from axioms.library.names import Library
from axioms.model.scores import Scores

LIBRARY = Library()


def tables(least=1, most=5, models=5, environments=3):
    return st.tuples(*[st.tuples(*[st.integers(least, most)] * models)] * environments)


def contest_of(name, rows, higher=False):
    models = tuple(f"m{h}" for h in range(len(rows[0])))
    table = Scores(models, tuple(f"e{i}" for i in range(len(rows))), rows)
    return Contest(LIBRARY.rule(name), table, higher)


def by_definition(contest, table):
    risks = replace(contest, table=table).risks
    return table.named(sorted(contest.rule.choose(risks, frozenset(range(len(table.models))))))


def audit(table, **options):
    return axioms.audit(table, **{"higher_is_better": True, **options})


@pytest.fixture
def pacs(checkout):
    return checkout / "examples/pacs.csv"


def test_pacs_under_the_mean(cli, pacs):
    found = cli("audit --higher-is-better --json", pacs).json
    assert (len(found["models"]), found["environments"]) == (14, ["A", "C", "P", "S"])
    assert (found["ignored"], found["winners"]) == (["Avg"], ["SagNet"])
    assert found["winners_by_rule"]["worst-case"] == ["SagNet"]
    assert found["winners_by_rule"]["mean-rank"] == ["CORAL"]
    assert found["winners_by_rule"].keys() == found["ranks_by_rule"].keys() == LIBRARY.rules.keys()
    assert [found["ranks_by_rule"]["mean"][x] for x in ("SagNet", "CORAL", "CDANN")] == [1, 2, 14]
    assert (len(found["pareto_front"]), found["condorcet_winner"]) == (7, None)
    rescaling = found["rescaling"]
    assert [rescaling[x] for x in ("factor", "environment", "challenger")] == ["5/3", "A", "CORAL"]
    assert found["removal"] is None
    assert found["lead"] == {
        "runner_up": "CORAL",
        "margin": "3/20",
        "within_rounding": False,
        "within_spread": True,
    }


def test_pacs_under_mean_rank(pacs):
    result = audit(pacs, rule="mean-rank")
    assert (len(result.removal.models), result.removal.minimal) == (2, True)
    assert (result.rescaling, result.findings["rescaling"].outcome) == (None, CANNOT)
    assert audit(pacs, rule="mean-rank", ignore=result.removal.models).winners != result.winners
    with pytest.raises(TypeError):
        result.ranks_by_rule["mean"]["ERM"] = 1


def test_the_text_says_what_was_read_and_then_the_answer(pacs):
    text = plain_text(audit(pacs).blocks())
    read, answer = text.split("SagNet wins under mean, 0.15 ahead of CORAL. ")
    assert read.startswith("Read 14 models (ERM, ") and "(A, C, P, S)" in read and "Avg" in read
    assert answer.startswith("The lead is within the ±")
    marks = ["agree: worst-case", "CORAL and SagNet tie under copeland", "in A by about 1.667"]
    marks += ["No removal", "Condorcet", "Pareto front"]
    assert sorted(marks, key=text.index) == marks
    assert not re.search(r"choose-all|\berm\b|serial|5/3", text)


@pytest.mark.parametrize(
    ("rule", "axiom", "code"),
    [
        ("mean", "IR", 1),
        ("mean", "alpha", 0),
        ("mean", "PO", 0),
        ("mean-rank", "IR", 0),
        ("mean-rank", "alpha", 1),
        ("global-borda", "IIH", 1),
        ("choose-all", "PO", 1),
    ],
)
def test_fail_on(pacs, rule, axiom, code):
    assert audit(pacs, rule=rule, fail_on=axiom).exit_code == code


def test_not_found_is_not_cannot():
    table = {"a": [9, 9], "b": [1, 2]}
    assert audit(table, fail_on="IR").findings["rescaling"].outcome == CANNOT
    result = audit(table, rule="tilted", fail_on="IR")
    assert (result.findings["rescaling"].outcome, result.exit_code) == (NOT_FOUND, 3)
    assert "UNDECIDED" in plain_text(result.blocks())


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "--higher-is-better"),
        ("--higher-is-better --lower-is-better", "not allowed"),
        ("--higher-is-better --fail-on CI", "axioms rule"),
        ("--higher-is-better --weights 1,2", "each of the 4 environments"),
        ("--higher-is-better --weights A=1,C=1,P=1", "lack one for S"),
        ("--higher-is-better --weights 1,1,1,1 --rule copeland", "takes no weights"),
        ("--higher-is-better --weights 4,3,2,1 --rule ordered", "takes no weights by environment"),
        ("--higher-is-better --table 2", "no table 2"),
        ("--higher-is-better --ignore Avrg", "did you mean Avg?"),
    ],
)
def test_bad_flags_are_refused(cli, pacs, flags, cause):
    assert cli(f"audit {flags}", pacs).refused(cause)


@pytest.mark.parametrize(
    "weights", ["2,1,1,1", "s=1, A=2,C=1,P=1", [1, 0.5, 0.5, 0.5], {"A": 2, "C": 1, "P": 1, "S": 1}]
)
def test_weights_move_the_winner(pacs, weights):
    result = audit(pacs, weights=weights)
    assert result.winners == result.winners_by_rule["mean"] == ("CORAL",)
    assert result.rescaling.factor == Fraction(6, 5)


def test_fractions_decide_a_tie():
    result = audit({"a": [0.1, 0.2], "b": [0.3, 0.0]})
    assert result.winners == ("a", "b")
    assert (result.rescaling.factor, result.lead) == (1, None)
    assert "tie breaks just past a factor of 1" in plain_text(result.blocks())


def test_the_direction_and_the_product_of_scores():
    table = {"a": [1, 9], "b": [4, 4], "c": [2, 3]}
    assert audit(table).winners == ("a",)
    assert audit(table, rule="nash").winners == ("b",)
    assert audit(table, rule="nash", higher_is_better=False).winners == ("c",)


def test_a_rule_outside_its_domain_is_left_out_or_refused():
    table = {"a": [0, 9], "b": [4, 4]}
    result = audit(table)
    assert "nash" not in result.winners_by_rule
    assert any("nash" in note for note in result.notes)
    with pytest.raises(axioms.InputError, match="above 0"):
        audit(table, rule="nash")


def test_the_front_drops_what_the_pareto_set_keeps():
    result = audit({"a": [1, 2], "b": [1, 1]})
    assert (result.pareto_front, result.winners_by_rule["pareto-set"]) == (("a",), ("a", "b"))


def test_one_environment_alone_can_decide():
    result = audit({"a": [90, 31], "b": [95, 30], "c": [80, 33]}, environments=["easy", "hard"])
    assert result.decided_by["worst-case"] == "hard"
    assert "mean-rank" not in result.decided_by
    assert "as they do in hard alone" in plain_text(result.blocks())


def test_a_lead_within_rounding_although_zeros_were_dropped():
    assert audit({"a": ["0.77", "0.502"], "b": ["0.771", "0.5"]}).lead.within_rounding
    assert not audit({"a": ["0.77", "0.505"], "b": ["0.771", "0.5"]}).lead.within_rounding


@pytest.mark.parametrize(("spread", "within"), [("0.6", True), ("0.4", False)])
def test_a_lead_of_one_against_two_spreads(tmp_path, spread, within):
    (tmp_path / "t.csv").write_text(f"model,a\nx,81.0 ± {spread}\ny,80.0 ± {spread}\n", "utf-8")
    assert audit(tmp_path / "t.csv").lead.within_spread is within


def test_a_cycle_is_named_in_order():
    result = audit({"a": [3, 1, 2], "b": [2, 3, 1], "c": [1, 2, 3]})
    assert "a beats b, which beats c, which beats a" in plain_text(result.blocks())


def test_a_users_rules_are_audited(pacs, checkout, tmp_path):
    mine = checkout / "examples/my_rules.py"
    result = audit(pacs, rule="most-wins", load=mine, out=tmp_path)
    assert result.winners == ("ERM", "Mixup", "CORAL", "SagNet", "RSC")
    result = audit(pacs, rule=f"{mine}:score", out=tmp_path)
    assert (result.winners, result.rescaling.minimal) == (("SagNet",), False)
    assert axioms.check(tmp_path, load=mine).exit_code == 0


def test_weights_by_environment_do_not_reach_weights_by_rank(pacs):
    weighted = audit(pacs, weights="1,1,1,9").ranks_by_rule
    assert weighted["ordered"] == audit(pacs).ranks_by_rule["ordered"]


def test_the_winner_comes_with_what_a_function_was_given():
    def shortfall(scores):
        return 1 - scores.mean()

    result = audit({"strong": [0.9, 0.8], "weak": [0.2, 0.1]}, rule=shortfall)
    assert answer(result)[0].startswith("weak wins") and "negated" in answer(result)[0]
    assert any("negated" in note for note in result.notes)
    assert not audit([[1], [2]], rule=shortfall, higher_is_better=False).rule_input


def test_a_rule_of_your_own_under_a_library_name_is_noted(script):
    mine = script("mine = aggregation_rule('mean')(lambda risks: max(risks))")
    assert any("your own rule" in note for note in audit([[1], [2]], load=mine).notes)


def test_a_turned_environment_is_weighed_and_witnessed(tmp_path):
    table = {"a": {"acc": 80, "harm ↓": 9}, "b": {"acc": 76, "harm ↓": 1}}
    result = audit(table, out=tmp_path)
    assert (result.winners, result.turned, result.rescaling.factor) == (("b",), ("harm ↓",), 2)
    assert axioms.check(tmp_path).exit_code == 0


@pytest.mark.parametrize(
    ("last", "oddity"),
    [
        ([1200.5, 1100, 1300], "far larger"),
        ([0.8, 0.7, 0.9], "far smaller"),
        ([75.1, 60.5, 50.0], "mean or the sum"),
        (["1.0", "2.0", "3.0"], "counts 1, 2, 3"),
        ([75.1, 60.5, 51.0], None),
    ],
)
def test_numbers_that_stand_out_are_noted(last, oddity):
    rows = list(zip([80.1, 60.0, 10.0], [70.0, 61.0, 90.0], last, strict=True))
    notes = " ".join(audit(rows, environments="abc").notes)
    assert (oddity in notes and "--ignore c" in notes) if oddity else not notes
    assert not audit(rows, environments="abc", keep="c").notes


def test_a_factor_near_one_keeps_its_digits():
    assert "by 1.00002," in plain_text(audit([[0, 50001, 9], [50000, 0, 9]]).blocks())


@pytest.mark.parametrize("flag", ["html", "latex"])
def test_the_table_is_never_overwritten(tmp_path, flag):
    (table := tmp_path / "rescaling.md").write_text(content := "m,a\np,1\nq,2\n")
    for output in ({flag: table}, {"out": tmp_path}):
        with pytest.raises(axioms.InputError, match="overwrite the input"):
            audit(table, **output)
    assert table.read_text() == content


def test_a_file_that_cannot_be_written_costs_no_answer(cli, pacs):
    done = cli("audit --higher-is-better --json --html /dev/full", pacs)
    assert (done.returncode, done.json["winners"]) == (2, ["SagNet"])


def test_the_result_pickles(pacs):
    result = audit(pacs, resample=5, fail_on="IR")
    assert pickle.loads(pickle.dumps(result)) == result


@needs_latex
@pytest.mark.parametrize("packages", ["", r"\def\rotatebox#1#2{#2 }\def\resizebox#1#2#3{#3}"])
def test_the_latex_table_compiles_and_holds_the_ranks(tmp_path, packages):
    table = {r"[a] 5% & \input{b}": [9, 1], "b": [4, 4], **{f"m{k}": [0, -k] for k in range(40)}}
    audit(table, latex=tmp_path / "ranks.tex")
    page = typeset(packages + (tmp_path / "ranks.tex").read_text(), tmp_path)
    assert r"[a] 5% & \input{b} 1 2 2 1" in page and "m39 42 42" in page
    assert ("B: worst-case" in page) == (not packages) and "choose-all" not in page


def test_names_stay_text_in_the_page(tmp_path):
    audit({"<b>a</b>|x": [3, 1], "[b](c)": [1, 2]}, out=tmp_path)
    page = (tmp_path / "rescaling.md").read_text(encoding="utf-8")
    assert r"| \<b>a\</b>\|x | 3 | 1 |" in page
    assert "[b](c)" not in page


@pytest.mark.parametrize("name", LIBRARY.rules)
@settings(max_examples=20)
@given(rows=tables())
def test_the_fewest_removals_match_brute_force(name, rows):
    contest = contest_of(name, rows)
    table, before = contest.table, by_definition(contest, contest.table)
    sizes = [
        size
        for size in range(1, 5)
        for gone in combinations(contest.losers, size)
        if by_definition(contest, table.only([h for h in range(5) if h not in gone])) != before
    ]
    finding, found = fewest_removals(contest)
    assert finding.outcome == (HAPPENS if sizes else CANNOT)
    assert not sizes or (len(found.models), found.minimal) == (sizes[0], True)


def test_a_search_that_runs_out_claims_neither_minimal_nor_cannot(pacs, monkeypatch):
    assert audit(pacs, rule="normalised-mean").removal.minimal
    assert audit(pacs, rule="minimax-regret").findings["removal"].outcome == CANNOT
    monkeypatch.setattr(removal, "BUDGET", 0)
    assert not audit(pacs, rule="normalised-mean").removal.minimal
    assert audit(pacs, rule="minimax-regret").findings["removal"].outcome == NOT_FOUND


MULTIPLIERS = sorted({Fraction(p, q) for p, q in product(range(1, 9), repeat=2)})
EXACT = ["mean", "mean:weights=1,2,3", "worst-case", "minimax-regret", "cvar", "cvar:level=5/6"]


@pytest.mark.parametrize("name", [*EXACT, "cvar:level=1/9", "nash", "normalised-mean", "copeland"])
@settings(max_examples=25)
@given(data=st.data(), higher=st.booleans())
def test_no_factor_below_the_least_moves_the_winners(name, data, higher):
    contest = contest_of(name, data.draw(tables(1 if name == "nash" else -3, models=3)), higher)
    table, before = contest.table, by_definition(contest, contest.table)
    finding, found = least_rescaling(contest)
    assert finding.outcome == (HAPPENS if found else CANNOT)
    for i, c in product(range(3), MULTIPLIERS):
        if not found or max(c, 1 / c) < found.factor:
            assert by_definition(contest, table.rescaled(i, c)) == before
    if found:
        i, up = table.environments.index(found.environment), found.multiplier > 1
        edge = found.factor if up else 1 / found.factor
        just_past = edge + (found.multiplier - edge) / 1000
        assert by_definition(contest, table.rescaled(i, just_past)) != before


@given(rows=tables(environments=4) | tables())
def test_the_condorcet_winner_and_the_cycle_match_brute_force(rows):
    def beats(f, g):
        return sum(row[f] < row[g] for row in rows) > sum(row[g] < row[f] for row in rows)

    def closes(path):
        return all(map(beats, path, [*path[1:], path[0]]))

    wins = pairs.wins(rows)
    best = [f for f in range(5) if all(beats(f, g) for g in range(5) if g != f)]
    assert [standings.condorcet_winner(wins)] == (best or [None])
    cycle = standings.majority_cycle(wins)
    paths = (path for size in (3, 4, 5) for path in permutations(range(5), size))
    assert closes(cycle) if cycle else not any(map(closes, paths))
