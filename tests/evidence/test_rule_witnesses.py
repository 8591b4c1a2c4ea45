"""Stored witnesses of `rule` and `audit` stay readable, and false ones are rejected."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import axioms

SAMPLES = Path(__file__).parent.parent / "samples"
SHAPES = ("fails", "holds", "rescaling", "removal")


def sample(shape):
    return SAMPLES / f"rule-witness-{shape}.json"


def test_every_shape_replays_with_no_solver():
    code = (
        "import sys; sys.modules.update(dict.fromkeys(['z3', 'sympy', 'pysat', 'hypothesis']))\n"
        "import axioms; print([x.accepted for x in axioms.check(sys.argv[1:]).files])"
    )
    command = [sys.executable, "-c", code, *map(sample, SHAPES)]
    assert subprocess.check_output(command, text=True) == f"{[True] * 4}\n"


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, axioms; print({'z3', 'sympy', 'numpy', 'hypothesis'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_the_order_of_keys_does_not_matter(tmp_path):
    axioms.audit({"z": [3, 1], "a": [1, 2]}, higher_is_better=True, out=tmp_path)
    for path in (tmp_path / "rescaling.json", *map(sample, SHAPES)):
        (tmp_path / path.name).write_text(json.dumps(json.loads(path.read_bytes()), sort_keys=True))
    assert [each.accepted for each in axioms.check(tmp_path).files] == [True] * 5


def checked(tmp_path, shape, path, value):
    document = inner = json.loads(sample(shape).read_text(encoding="utf-8"))
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    (tmp_path / "changed.json").write_text(json.dumps(document))
    return axioms.check(tmp_path / "changed.json").files[0]


PROFILES = ("instances", 0, "profiles")


@pytest.mark.parametrize(
    ("shape", "path", "value", "reason"),
    [
        ("fails", ["rule"], "erm", "do not show"),
        ("fails", ["rule"], "nash", "do not show"),
        ("fails", ["rule"], "mine", "--load"),
        ("fails", ["rule"], 7, "must be a string"),
        ("fails", ["axiom"], "IIH", "another statement"),
        ("fails", ["n"], 3, "3 rows"),
        ("fails", ["m"], 99, "limit"),
        ("fails", ["proved"], True, "unknown key"),
        ("fails", ["shows"], ["fails"], "`shows`"),
        ("fails", ["choices", 0, "chosen"], ["f"], "`choices`"),
        ("fails", [*PROFILES, "s", 0, 0], "1", "do not show"),
        ("fails", [*PROFILES, "s", 0, 0], 0.0, "must be a string"),
        # A profile can neither establish a universal axiom nor refute an existential one.
        ("fails", ["shows"], "holds", "do not show"),
        ("holds", ["shows"], "fails", "do not show"),
        ("holds", ["instances"], [], "do not show"),
        ("holds", ["rule"], "erm", "do not show"),
        ("rescaling", ["change", "multiplier"], "11/10", "does not change"),
        ("rescaling", ["change", "multiplier"], "-1", "positive"),
        ("rescaling", ["change", "environment"], "other", "one environment"),
        ("rescaling", ["higher_is_better"], False, "`before`"),
        ("rescaling", ["after"], ["c"], "does not change"),
        ("rescaling", ["scores", 0], ["1"], "3 numbers"),
        ("rescaling", ["models", 0], "b", "repeated"),
        ("removal", ["change", "removed"], [], "does not change"),
        ("removal", ["change", "removed"], ["b"], "do not win"),
        ("removal", ["change", "removed"], [{}], "do not win"),
    ],
)
def test_a_tampered_witness_is_rejected(tmp_path, shape, path, value, reason):
    result = checked(tmp_path, shape, path, value)
    assert not result.accepted
    assert reason in result.reason


def test_a_file_that_a_witness_names_is_never_run(tmp_path, script, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = script("open('ran', 'w')\ndef score(risks): return risks.sum()")
    for name in ("mine.py:score", f"{path}:score"):
        assert "--load" in checked(tmp_path, "fails", ["rule"], name).reason
    assert not (tmp_path / "ran").exists()
    assert axioms.check("changed.json", load=path).exit_code == 0
