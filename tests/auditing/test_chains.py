"""Each stage of a chain reads a table as it would alone."""

from itertools import permutations
from random import Random

import pytest

from axioms import InputError
from axioms.auditing.resampling import Resampling, rank_intervals
from axioms.commands.audit import audit
from axioms.library.contest import Contest, ranks_of
from axioms.library.names import Library
from axioms.model.scores import Scores

STAGES = ("mean", "nash", "worst-case", "leximin", "median", "cvar", "mean-variance", "tilted")
WEIGHTED = {"x": [10, 0, 0], "y": [0, 3, 3]}


def contest(rule, rows, higher_is_better=True):
    table = Scores(tuple("pqrstu"[: len(rows[0])]), tuple("ABC"[: len(rows)]), rows)
    return Contest(Library().rule(rule), table, higher_is_better)


@pytest.mark.parametrize("higher_is_better", [True, False])
def test_a_chain_ranks_by_its_stages_own_ranks(higher_is_better):
    draw = Random(0).choice
    for stages in permutations(STAGES, 2):
        rows = tuple(tuple(draw([1, 2, 4, 9]) for _ in range(6)) for _ in range(2))
        alone = (contest(each, rows, higher_is_better).ranks for each in stages)
        chain = contest("-then-".join(stages), rows, higher_is_better)
        assert chain.ranks == ranks_of(list(zip(*alone, strict=True))), stages


def test_a_later_stage_does_not_turn_the_mean_harmonic():
    found = audit({"x": [90, 10], "y": [40, 40]}, higher_is_better=True, rule="mean-then-nash")
    assert found.winners == ("x",)
    # 90 + 10c = 40 + 40c, and 90c + 10 = 40c + 40, each at a factor of 5/3.
    assert found.rescaling.winners == ("y",) and 1.66 < found.rescaling.factor < 1.69


@pytest.mark.parametrize(
    "rule",
    [
        "mean:weights=100,1,1-then-worst-case",
        "choose-all-then-mean:weights=100,1,1",
        "mean-variance:penalty=0,weights=100,1,1-then-fixed-order",
    ],
)
def test_weights_follow_their_environment_in_every_stage(rule):
    found = rank_intervals(contest(rule, ((10, 0), (0, 3), (0, 3))), Resampling(2_000, seed=1))
    assert abs(found["p"].wins - 19 / 27) < 0.03  # p wins whenever A is drawn


def test_the_flag_weighs_each_stage_that_takes_weights():
    found = audit(WEIGHTED, higher_is_better=True, rule="worst-case-then-mean", weights="1,9,9")
    assert found.winners == ("y",)


@pytest.mark.parametrize(
    "rule", ["erm-then-mean", "mean-then-serial", "mean-then-erm:environment=2"]
)
def test_no_stage_that_follows_one_environment_is_resampled(rule):
    with pytest.raises(InputError, match="follows one environment"):
        audit(WEIGHTED, higher_is_better=True, rule=rule, resample=10)
