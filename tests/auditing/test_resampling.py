"""Rank intervals, against the exact distribution of all draws."""

import re
import time
from fractions import Fraction
from itertools import product

import pytest
from typesetting import plain_text

import axioms
from axioms.auditing import resampling

TABLE = {"a": [9, 2, 4], "b": [5, 5, 3], "c": [1, 6, 6], "d": [0, 0, 0]}


def audit(table=TABLE, **options):
    return axioms.audit(table, **{"higher_is_better": True, "resample": 2000, **options})


def mean(scores, weights):
    return Fraction(sum(x * w for x, w in zip(scores, weights, strict=True)), sum(weights))


def mean_less_variance(scores, weights):
    centre = mean(scores, weights)
    return centre - mean([(x - centre) ** 2 for x in scores], weights) / 3


@pytest.mark.parametrize(
    ("rule", "merit", "weights"),
    [
        ("mean", mean, [1, 1, 1]),
        ("mean:weights=1/2,3,1", mean, [1, 6, 2]),
        ("mean-variance:penalty=1/3,weights=5,1,1", mean_less_variance, [5, 1, 1]),
        ("median", lambda scores, _: sorted(scores)[1], [1, 1, 1]),
    ],
)
def test_the_draws_match_all_27(rule, merit, weights):
    ranks = {name: [] for name in TABLE}
    for drawn in product(range(3), repeat=3):
        merits = {
            name: merit([row[i] for i in drawn], [weights[i] for i in drawn])
            for name, row in TABLE.items()
        }
        for name, own in merits.items():
            ranks[name].append(1 + sum(other > own for other in merits.values()))
    for name, found in audit(rule=rule).rank_intervals.items():
        # Even one draw in 27 is more than an interval may leave out.
        assert (found.low, found.high) == (min(ranks[name]), max(ranks[name]))
        assert abs(found.wins - Fraction(ranks[name].count(1), 27)) < 0.04


def test_an_interval_leaves_out_what_is_rare():
    # b wins only if the last environment is drawn four times, which is one draw in 256.
    found = audit({"a": [4, 4, 4, -1], "b": [0, 0, 0, 0]}).rank_intervals
    assert (found["a"].high, found["b"].low) == (1, 2) and 0 < found["b"].wins < 0.01


def test_the_seed_settles_the_draws():
    first, again, other = (audit(resample=50, seed=x).rank_intervals for x in (0, 0, 1))
    assert first == again != other


def test_the_intervals_are_in_the_json_the_text_and_the_page(cli, tmp_path):
    (tmp_path / "t.csv").write_text("m,a,b\n<b>&,2,2\nq,1,1\n")
    done = cli("audit t.csv --higher-is-better --resample 9 --seed 4 --html t.html --json")
    assert done.json["rank_intervals"]["q"] == {"low": 2, "high": 2, "wins": "0"}
    page = (tmp_path / "t.html").read_text()
    assert len(re.findall("<circle", page)) == 2 and "<b>" not in page
    text = plain_text(audit(tmp_path / "t.csv", resample=9).blocks())
    assert "<b>& comes first in 100%." in text and "independent sample" in text
    assert audit(resample=None).rank_intervals is None


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"resample": 0}, "at least 1"),
        ({"resample": 10**6}, "limit"),
        ({"seed": "x"}, "seed"),
        ({"rule": "erm:environment=2"}, "follows one environment"),
        ({"only": "environment 1"}, "at least 2 environments"),
    ],
)
def test_what_cannot_be_resampled_is_refused(options, cause):
    with pytest.raises(axioms.InputError, match=cause):
        audit(**options)


@pytest.mark.parametrize(
    ("draws", "cause"),
    [(lambda *_: time.sleep(600), "timed out"), (lambda *_: 1 / 0, "ZeroDivisionError")],
)
def test_the_audit_outlasts_its_draws(monkeypatch, tmp_path, draws, cause):
    monkeypatch.setattr(resampling, "rank_intervals", draws)
    result = audit(timeout=4, out=tmp_path)
    assert (result.winners, result.rank_intervals) == (("a",), None)
    (note,) = (each for each in result.notes if each.startswith("No rank intervals"))
    assert cause in note and (tmp_path / "rescaling.json").exists()
    assert ("a longer --timeout" in result.notes[-1]) == (cause == "timed out")
