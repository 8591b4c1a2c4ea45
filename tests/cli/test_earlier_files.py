"""What was there before a run: other people's files, and our own from an earlier one."""

import pytest
import z3

from axioms.commands.authorship import is_ours
from axioms.solvers.smt import smt_lib

CLAIMS = """
    (x,) = variables(Real, "x")
    more = step("more", [x], x + {0} > x, wrong_twin=x > 0)
    claim("a/true", says="", expected="proved", by=proof(more))

    @axiom("square")
    def square(x: Real):
        return x * x >= {0} * x

    claim("a/false", says="", expected="refuted", by=counterexample(square))
"""
TABLE = "model,A,B\nx,{},1\ny,2,2\n"
AUDIT = "audit t.csv --higher-is-better"


@pytest.mark.parametrize(
    ("command", "name", "content"),
    [
        ("search PO --latex paper.tex", "paper.tex", "\\documentclass{article}\n"),
        ("search PO --latex paper", "paper", "Mine.\n% Written by axioms. It needs no package"),
        ("search PO --dimacs paper.tex", "paper.tex", "\\documentclass{article}\n"),
        ("search PO --lean Main.lean", "Main.lean", "/-! Mine -/\n"),
        ("search PO --certificate results.json", "results.json", '{"accuracy": 0.9}'),
        ("search PO --certificate NOTES", "NOTES", "To do:\nwrite it up\n"),
        ("search PO --latex t.tex", "t.tex", "% Written by axioms.\n\\endgroup\nAnd mine."),
        ("verify mine.py --junit pom.xml", "pom.xml", "<project/>"),
        ("atlas PO --html index.html", "index.html", "<!doctype html>\n<p>Mine"),
        ("verify mine.py --latex paper.tex", "paper.tex", "Mine."),
        ("verify mine.py --out .", "a/false.md", "# My notes\n"),
        ("verify mine.py --lean .", "a/true.lean", "theorem mine"),
        (f"{AUDIT} --latex table.tex", "table.tex", "\\begin{tabular}"),
        (f"{AUDIT} --out .", "removal.md", "# My notes\n"),
    ],
)
def test_a_file_that_we_did_not_write_is_not_replaced(
    cli, script, tmp_path, command, name, content
):
    script(CLAIMS.format(1))
    (tmp_path / "t.csv").write_text(TABLE.format(9))
    (tmp_path / "a").mkdir()
    (tmp_path / name).write_text(content)
    assert cli(command).refused(name, "did not write")
    assert (tmp_path / name).read_text() == content


def test_each_kind_of_our_own_is_known_and_replaced(cli, script, tmp_path):
    script(CLAIMS.format(1))
    (tmp_path / "t.csv").write_text(TABLE.format(9))
    commands = [
        "search PO CI -n 1 -m 2 --latex o/s.tex --lean o/s.lean --certificate o/s.json "
        "--dimacs o/s.txt --smtlib o/s.smt",
        "verify mine.py --out o --lean o --latex o/v.tex --html o/v.html --junit o/v.txt",
        f"{AUDIT} --out o --latex o/a.tex --html o/a.html",
        "rule mean IR CI -n 3 -m 2 --out o",
    ]
    for command in commands * 2:
        done = cli(command)
        assert done.returncode == 0 and "stale" not in done.stdout, done.stderr
    written = [each for each in (tmp_path / "o").rglob("*") if each.is_file()]
    assert len(written) == 18 and all(map(is_ours, written))


def test_what_earlier_versions_wrote_is_known(checkout):
    stored = [*checkout.glob("counterexamples/*/*"), *checkout.glob("tests/samples/**/*.json")]
    assert stored and [each for each in stored if not is_ours(each)] == []


@pytest.mark.slow
def test_a_file_that_this_run_did_not_renew_is_named_as_stale(cli, script, tmp_path):
    (table := tmp_path / "t.csv").write_text(TABLE.format(9))
    script(CLAIMS.format(1))
    script("def score(risks): return risks.sum()", "rule.py")
    commands = {
        "verify mine.py --lean o --out o": ["o/a/true.lean", "o/a/false.json", "o/a/false.md"],
        f"{AUDIT} --out o": ["o/rescaling.json", "o/rescaling.md"],
        "rule rule.py:score IR -n 3 -m 2 --out o": ["o/rule-py-score-IR.json"],
    }
    assert all("stale" not in cli(each).stdout for each in commands)
    table.write_text(TABLE.format(0))
    script(CLAIMS.format(0))
    script("def score(risks): return risks[0]", "rule.py")
    for command, names in commands.items():
        notes = " ".join(cli(f"{command} --json").json["notes"])
        assert all(f"{name} is stale" in notes and (tmp_path / name).exists() for name in names)


def test_a_query_that_z3_left_open_is_known(tmp_path):
    (query := tmp_path / "step.smt2").write_text(smt_lib([z3.Real("x") > 0]))
    assert is_ours(query)
