"""Nothing is lost: no input, no other output, and no finished answer."""

import os
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from axioms import check, search
from axioms.commands import check as check_command
from axioms.commands.search_extras import MAKERS
from axioms.evidence.writing import write_text

CLAIM = """
    import neighbour
    claim("a/b", says="", expected="checked", by=exhaustive(bool, cases=lambda: [1], scope=""))
"""


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("verify mine.py --html mine.py", "overwrite the input"),
        ("verify . --junit soft", "overwrite the input"),
        ("verify mine.py --html neighbour.py", "overwrite the input"),
        ("search PO --load mine.py --dimacs hard", "overwrite the input"),
        ("atlas PO --load mine.py --html ./new/../mine.py", "overwrite the input"),
        ("elicit -k 2 --items items.csv --log items.csv", "overwrite the input"),
        ("audit items.csv --higher-is-better --html items.csv", "overwrite the input"),
        ("verify mine.py --html x --junit ./x", "a name of its own"),
        ("verify mine.py --html x --out x", "a name of its own"),
        ("verify mine.py --html x --junit x/y", "a name of its own"),
        ("verify mine.py --out x --html x/a/b.md", "a name of its own"),
        ("search PO --dimacs dangling --smtlib absent", "a name of its own"),
        ("search PO --dimacs loop", "cannot write"),
        ("rule mean --out mine.py", "no folder"),
    ],
)
def test_a_clash_is_refused_and_nothing_is_touched(cli, script, tmp_path, command, words):
    script("", "neighbour.py")
    (tmp_path / "hard").hardlink_to(script(CLAIM))
    (tmp_path / "items.csv").write_text("item,x,y\na,1,2\nb,2,3\n")
    for link, target in {"soft": "mine.py", "dangling": "absent", "loop": "loop"}.items():
        (tmp_path / link).symlink_to(target)

    def contents():
        return {each: each.is_file() and each.read_bytes() for each in tmp_path.iterdir()}

    before = contents()
    assert cli(command).refused(words) and contents() == before


def test_links_pipes_and_devices_are_written_through(cli, tmp_path):
    (target := tmp_path / "target").touch(0o600)
    (soft := tmp_path / "soft").symlink_to(target)
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        piped = pool.submit(pipe.read_text)
        assert not search("PO IIH IR", dimacs=soft, smtlib=pipe, certificate=os.devnull).notes
    assert "(check-sat)" in piped.result() and pipe.is_fifo() and Path(os.devnull).is_char_device()
    assert soft.is_symlink() and "p cnf" in target.read_text()
    assert stat.S_IMODE(target.stat().st_mode) == 0o600
    (hard := tmp_path / "hard").hardlink_to(target)
    write_text(hard, "both")
    assert target.read_text() == "both"
    printed = cli("search PO IIH IR --dimacs /dev/stdout").stdout
    assert "p cnf" in printed and "\npossible\n" in printed


def test_an_interrupted_write_keeps_the_old_file(tmp_path, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    write_text(tmp_path / "file", "old")
    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_text(tmp_path / "file", "new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_file_that_cannot_be_written_exits_2_after_the_answer(cli, tmp_path):
    os.mkfifo(tmp_path / "unread")
    answer = cli("search PO IIH IR --dimacs unread --smtlib s --timeout 3 --json")
    assert (answer.returncode, answer.json["verdict"]) == (2, "possible")
    assert answer.stderr == "axioms: cannot write unread: nothing read it in time\n"
    assert (tmp_path / "s").exists()


def test_a_verdict_outlasts_its_extras(cli, monkeypatch, tmp_path):
    monkeypatch.setitem(MAKERS, "certificate", lambda _: 1 / 0)
    monkeypatch.setitem(MAKERS, "smtlib", lambda _: time.sleep(60))
    monkeypatch.setattr("axioms.engine.search.count.count_rules", lambda *_, **__: time.sleep(60))
    answer = cli(
        "search PO IIH IR --count --certificate c --dimacs d --smtlib s --timeout 3 --json"
    )
    assert (answer.returncode, answer.json["verdict"]) == (3, "possible")
    count, certificate, smtlib, advice = answer.json["notes"]
    assert "a longer --timeout" in advice
    assert (count, smtlib) == ("no count: timed out after 3 s", "no smtlib: timed out after 3 s")
    assert "ZeroDivisionError" in certificate and os.listdir(tmp_path) == ["d"]


def test_each_checked_file_keeps_its_answer(checkout, tmp_path, monkeypatch):
    def troubled(path, names, real=check_command._check):
        {"dies": lambda: os._exit(1), "slow": lambda: time.sleep(60)}.get(path.name, int)()
        return real(path, names)

    monkeypatch.setattr(check_command, "_check", troubled)
    for name in ("invalid", "dies", "slow"):
        (tmp_path / name).touch()
    valid = checkout / "tests/samples/format-1-possibility.json"
    result = check([tmp_path / "invalid", tmp_path / "dies", valid, tmp_path / "slow"], timeout=3)
    assert [each.mark for each in result.files] == ["REJECTED", "unknown", "accepted", "unknown"]
    assert result.exit_code == 1


def test_a_query_that_cannot_be_saved_is_only_a_note(cli, script, tmp_path):
    script("""
        def left_open(case):
            raise UndecidedError("too hard", "(check-sat)")
        method = exhaustive(left_open, cases=lambda: [1], scope="")
        claim("a/b", says="", expected="checked", by=method)
    """)
    (tmp_path / "undecided").touch()
    answer = cli("verify mine.py")
    assert answer.returncode == 3 and "too hard" in answer.stdout and "not saved" in answer.stdout


def test_a_huge_number_and_an_endless_file_are_rejected(tmp_path):
    (tmp_path / "huge").write_text('{"format": %s}' % ("9" * 3_000_000))
    huge, endless = check([tmp_path / "huge", "/dev/zero"]).files
    assert "4,000 digits" in huge.reason and "200,000,000 bytes" in endless.reason


def test_a_proof_outlasts_its_cross_check(cli, script, monkeypatch):
    pytest.importorskip("cvc5")
    monkeypatch.setattr("axioms.kernel.proving.second_opinion", lambda _: time.sleep(60))
    script("""
        (x,) = variables(Real, "x")
        more = step("more", [x], x + 1 > x, wrong_twin=x > 0)
        claim("a/b", says="", expected="proved", by=proof(more))
    """)
    answer = cli("verify mine.py --cross-check --timeout 3 --json")
    assert (answer.returncode, answer.json["claims"][0]["verdict"]) == (3, "proved")
    assert "a/b: no cross-check: timed out after 3 s" in answer.json["notes"]
