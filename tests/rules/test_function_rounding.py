"""Rounding inside a user's function is no violation, and hides none."""

import ast
import linecache
import runpy
from functools import partial
from itertools import cycle

import numpy as np
import pytest

import axioms
from axioms.language.rule import RoundingError
from axioms.rules.functions import as_rule

pytestmark = pytest.mark.usefixtures("fewer_trials")


def verdicts(rule, names, **options):
    return [each.verdict for each in axioms.rule(rule, names, **options).axioms.values()]


def normalised(risks, menu):
    low = risks.min(axis=1, keepdims=True)
    span = np.maximum(risks.max(axis=1, keepdims=True) - low, 1e-30)
    scores = np.where(span > 1e-30, risks / span - low / span, 0).mean(axis=0)[menu]
    return [h for h, score in zip(menu, scores, strict=True) if score == scores.min()]


@pytest.mark.parametrize(
    ("function", "axiom", "n"),
    [
        (lambda risks: sum(0.1 * x for x in risks), "anonymity", 3),
        (lambda risks: np.log(np.exp(5 * risks).sum()), "strong-pareto", 2),
        pytest.param(normalised, "IR", 3, marks=pytest.mark.slow),
    ],
)
def test_rounding_noise_is_not_a_violation(function, axiom, n):
    assert verdicts(function, axiom, n=n) == ["tested"]


def all_best(score):
    def choose(risks, menu):
        scores = [score(risks[:, h]) for h in menu]
        return [h for h, each in zip(menu, scores, strict=True) if each == min(scores)]

    return choose


def first_best(score):
    return lambda risks, menu: min(menu, key=lambda h: score(risks[:, h]))


def chosen(function, *hypotheses):
    risks = tuple(zip(*hypotheses, strict=True))
    return as_rule("mine", function).choose(risks, frozenset(range(len(hypotheses))))


SHAPES = [lambda score: score, all_best, first_best]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("score", "worse", "better"),
    [
        (lambda risks: np.tanh(risks).mean(), (21, 21), (20, 20)),
        (lambda risks: np.tanh(100 * risks).mean(), (2, 2), (1, 1)),
        (lambda risks: np.log(1 + np.exp(risks)).mean(), (-37, -37), (-38, -38)),
        (lambda risks: 1e12 * np.log(1 + np.exp(risks)).mean(), (-37, -37), (-38, -38)),
        (lambda risks: np.log(np.exp(risks).mean()), (1, 40), (0, 40)),
        (lambda risks: (risks**50).sum(), (2, 10), (1, 10)),
    ],
)
def test_a_tie_that_rounding_makes_is_set_aside(shape, score, worse, better):
    with pytest.raises(RoundingError):
        chosen(shape(score), worse, better)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("score", "worse", "better"),
    [
        (lambda risks: np.minimum(risks, 30).mean(), (41, 41), (40, 40)),
        (lambda risks: np.maximum(risks, -30).mean(), (-40, -40), (-41, -41)),
        (lambda risks: (risks > 0.5).mean(), (2, 2), (1, 1)),
        (lambda risks: risks.max(), (1, 40), (0, 40)),
    ],
)
def test_a_functions_own_tie_stands_even_at_large_risks(shape, score, worse, better):
    assert 0 in chosen(shape(score), worse, better)


def test_saturation_neither_hides_a_dictator_nor_breaks_unanimity():
    assert verdicts(all_best(lambda risks: np.tanh(risks[0])), "CI") == ["unknown"]
    assert verdicts(all_best(lambda risks: np.tanh(risks).mean()), "PO") == ["tested"]
    assert verdicts(all_best(lambda risks: np.minimum(risks, 3).mean()), "PO") == ["refuted"]


def test_a_score_that_is_flat_near_zero_is_set_aside_but_a_hinge_stands():
    with pytest.raises(RoundingError):
        chosen(lambda risks: np.tanh(risks - 50).mean(), (0, 0), (-1, -1))
    assert chosen(lambda risks: (np.maximum(risks - 30, 0) ** 2).mean(), (1, 1), (0, 0)) == {0, 1}


def win_rate(risks, menu):
    rates = ((risks[:, :, None] < risks[:, None, :]).sum(axis=2) / 10).sum(axis=0)[menu]
    return [h for h, rate in zip(menu, rates, strict=True) if rate == rates.max()]


def in_loops(risks, menu):
    rates = dict.fromkeys(menu, 0)
    for row in risks.tolist():
        for h in menu:
            rates[h] += len([x for x in row if row[h] < x]) * 0.1
    return max(rates, key=rates.get)


def in_a_frame(risks, menu):
    import pandas

    return ((4 - pandas.DataFrame(risks).rank(axis=1)) / 10).sum()[menu].idxmax()


def added_in_place(risks, menu):
    totals, places = [0.0] * len(menu), cycle(range(len(menu)))
    for row in risks:
        for h in menu:
            totals[next(places)] += sum(row[h] < row[g] for g in menu) / 10
    return menu[totals.index(max(totals))]


class Leaderboard:
    def __call__(self, risks, menu):
        try:
            return self.winners(risks, menu)
        except KeyError:
            return menu

    def winners(self, risks, menu):
        return win_rate(risks, menu)


@pytest.mark.parametrize(
    "function",
    [
        win_rate,
        in_loops,
        in_a_frame,
        Leaderboard(),
        partial(lambda rule, risks, menu: rule(risks, menu), win_rate),
        lambda r, menu: ((r[..., None] < r[:, None]).sum(2) / 10).sum(0).argmax(),
        added_in_place,
    ],
)
def test_the_order_of_a_sum_breaks_no_tie(function):
    # In floats, 0.1 + 0.2 + 0.3 is above 0.2 + 0.3 + 0.1.
    with pytest.raises(RoundingError):
        chosen(function, (1, 0, 2), (2, 1, 0), (0, 2, 1), (3, 3, 3))


def test_a_verdict_on_a_function_with_no_source_is_one_in_floating_point():
    def scope(function):
        return axioms.rule(function, "PO").axioms["PO"].scope

    hidden = eval("lambda risks: -risks.sum()")
    assert scope(hidden).endswith("in floating point")
    assert scope(lambda risks: hidden(risks)).endswith("in floating point")
    assert "floating" not in scope(lambda risks: -risks.sum())


def test_a_file_that_was_edited_after_its_import_is_not_taken_for_the_function(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("def score(risks):\n    return risks[0] - risks[1]\n")
    score = runpy.run_path(str(path))["score"]
    path.write_text("def score(risks):\n    return risks[0] + risks[1]\n")
    found = axioms.rule(score, "PO").axioms["PO"]
    assert found.verdict == "refuted" and found.scope.endswith("in floating point")


def test_a_function_of_a_notebook_cell_is_watched(monkeypatch):
    cell = "import numpy\ndef score(risks):\n    return numpy.sum(risks)\n"
    monkeypatch.setitem(linecache.cache, "<cell>", (0, None, cell.splitlines(True), "<cell>"))
    names = {}
    for statement in ast.parse(cell).body:
        exec(compile(ast.Module([statement], []), "<cell>", "exec"), names)
    assert not as_rule("mine", names["score"]).in_floating_point()


def test_the_second_run_computes_what_the_first_does():
    def indexed_by_itself(risks):
        state = [0, 0]
        state[state[0]] += 7
        return risks.sum() + state[0]

    nested = (lambda k: lambda risks: risks[0] + risks[1])(1)
    for function in (indexed_by_itself, nested):
        assert chosen(function, (1, 1), (2, 2)) == {0}
        assert not as_rule("mine", function).in_floating_point()


def test_a_deliberate_tie_break_is_a_violation():
    def deliberate(risks, menu):
        losses = (risks[:, :, None] > risks[:, None, :]).sum(axis=(0, 2))
        return all_best(lambda own: own[0])(
            risks, [h for h in menu if losses[h] == losses[menu].min()]
        )

    def first_breaks_ties(risks, menu):
        return min(menu, key=lambda h: (risks[:, h].mean(), risks[0, h]))

    assert verdicts(deliberate, "anonymity", m=2) == ["refuted"]
    assert chosen(first_breaks_ties, (2, 1), (1, 2)) == {1}


def test_a_true_tie_is_not_taken_for_noise():
    assert verdicts(lambda risks: np.clip(risks, 0, 1).mean(), "PO") == ["refuted"]
    assert verdicts(lambda risks: risks.max(), "strong-pareto") == ["refuted"]
    assert verdicts(normalised, "IIH") == ["refuted"]


def points(risks, menu):
    offered, total = risks[:, menu], np.ones(len(menu))
    total += (offered[:, :, None] < offered[:, None, :]).sum(axis=(0, 2))
    return [h for h, each in zip(menu, total, strict=True) if each == total.max()]


def bradley_terry(risks, menu):
    offered, strength = risks[:, menu], np.ones(len(menu))
    wins = (offered[:, :, None] < offered[:, None, :]).sum(axis=0) + 0.01 - np.eye(len(menu)) / 100
    for _ in range(10):
        strength = wins.sum(1) / ((wins + wins.T) / np.add.outer(strength, strength)).sum(1)
    return [h for h, each in zip(menu, strength, strict=True) if each > strength.max() - 1e-9]


@pytest.mark.parametrize("function", [points, bradley_terry])
def test_a_rule_that_counts_wins_breaks_alpha_and_has_a_clear_winner(function):
    assert verdicts(function, "alpha", n=3) == ["refuted"]
    table = {"best": [90, 80, 70], "mid": [85, 75, 65], "last": [60, 50, 40]}
    assert axioms.audit(table, higher_is_better=True, rule=function).winners == ("best",)


def test_rounding_carries_no_score_over_a_threshold():
    with pytest.raises(RoundingError):
        chosen(lambda risks: int((risks / 10).sum() > 0.6), (1, 2, 3), (3, 2, 1))


def test_a_functions_own_fine_tolerance_is_respected():
    def within(risks, menu):
        totals = (risks / 10).sum(axis=0)
        return [h for h in menu if totals[h] < totals.min() + 1e-12]

    def by_bisection(risks):
        low, high = risks.min(), risks.max()
        while high - low > 1e-12:
            middle = (low + high) / 2
            low, high = (middle, high) if (risks - middle).sum() > 0 else (low, middle)
        return low

    assert chosen(within, (1, 2, 3), (3, 2, 1), (3, 3, 3)) == {0, 1}
    assert chosen(by_bisection, (1, 2, 4), (3, 3, 8)) == {0}


def test_the_function_is_left_as_it_was():
    before = win_rate.__code__
    assert chosen(Leaderboard(), (0, 0), (1, 1)) == {0}
    assert win_rate.__code__ is before


def test_a_run_that_set_most_trials_aside_is_unknown():
    # This rule breaks anonymity, but its scores are too small to be told apart.
    result = axioms.rule(lambda risks: 1e-12 * risks[0], "anonymity", m=2)
    (found,), (advice,) = result.axioms.values(), result.notes
    assert "scale tiny scores up" in advice
    assert found.verdict == "unknown"
    assert "most trials were set aside" in found.reason
