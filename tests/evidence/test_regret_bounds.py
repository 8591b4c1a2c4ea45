"""A stored regret bound is accepted, and no longer once any part of it is wrong."""

import json

import pytest

from axioms.errors import RejectedError
from axioms.evidence.regret_bounds import check_bound


@pytest.fixture
def bound(checkout):
    content = json.loads((checkout / "tests/samples/choose-bound-1.json").read_bytes())
    return {key: value for key, value in content.items() if key not in ("format", "kind")}


def test_the_sample_is_accepted(bound):
    assert "loses at most 9/25" in check_bound(bound)


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (["regret"], "7/20", "do not bound the lead"),
        (["regret"], "2/5", "loses less"),
        (["regret"], "1e9", "not a whole number or a fraction"),
        (["regret"], "1/0", "not a whole number or a fraction"),
        (["higher_is_better"], False, "do not bound the lead"),
        (["scores", "IRM", 0], "99", "do not bound the lead of 'IRM'"),
        (["scores", "new"], ["0", "0", "0", "0"], "every model"),
        (["scores", "IRM"], ["1"], "each of the 4"),
        (["environments", 1], "A", "repeated"),
        (["answers", 0, "answer"], "b", "do not give answer 1"),
        (["answers", 0, "answer"], "=", "do not give answer 1"),
        (["answers", 0, "answer"], "yes", "must be a, b or ="),
        (["answers", 0, "a"], {"C": 1}, "on both sides"),
        (["answers", 0, "a"], {"A": -1}, "from 1 to"),
        (["example", 1], "0", "must be positive"),
        (["primal", "mixture"], {"CORAL": "1"}, "do not bound the lead"),
        (["primal", "mixture"], {"CORAL": "2", "IRM": "-1"}, "none below 0"),
        (["primal", "mixture"], {"CORAL": "1", "SagNet": "1"}, "add up to 1"),
        (["primal", "mixture"], {"other": "1"}, "no scores"),
        (["primal", "multipliers", "ERM"], {"1": "-1"}, "wrong sign"),
        (["primal", "multipliers", "ERM"], {"0": "1"}, "no answer '0'"),
        (["dual"], [], "add up to 1"),
        (["dual", 0, "weights"], ["2", "0", "0", "0"], "from 0 to 1"),
        (["dual", 0, "weights"], ["0", "1", "0", "0"], "against answer 1"),
        (["dual", 0, "weights"], ["0", "0", "0", "0"], "loses less"),
        (["optimal"], True, "unknown key"),
    ],
)
def test_a_changed_bound_is_rejected(bound, path, value, words):
    part = bound
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    with pytest.raises(RejectedError, match=words):
        check_bound(bound)
