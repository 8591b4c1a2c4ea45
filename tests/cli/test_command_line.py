"""What every command promises: one message for bad input, a hard time-out, a clean stop."""

import json
import os
import pty
import shlex
import signal
import subprocess
import sys
from functools import partial

import pytest

SIX = "alpha beta PO IIH IR CI"
AXIOMS = [sys.executable, "-m", "axioms"]
# It starts a process, and then never lets Python run again, as some solvers do.
ENDLESS = """
    import ctypes, os, pathlib, subprocess
    def for_ever(case):
        started = subprocess.Popen(["sleep", "100"])
        pathlib.Path("child").write_text(f"{os.getpid()} {started.pid}")
        ctypes.PyDLL(None).sleep(100)
    claim("a/b", says="", expected="checked", by=exhaustive(for_ever, cases=lambda: [1], scope=""))
"""
NESTED = """
    @axiom("nested")
    def nested(r: Profile, f: Hypothesis, g: Hypothesis, i: Environment) -> Formula:
        x, q = r.choice(f, g).has(f), r.risk(i, f) < r.risk(i, g)
        for _ in range({}):
            x = {}
        return x
"""


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("search alhpa", "did you mean alpha"),
        ("search", "at least one axiom"),
        ("search PO -n 0", "at least 1"),
        ("search PO -n 99", "limit of 25"),
        ("search PO -m two", "invalid int"),
        ("search alpha PO --not IR --not CI --not PO -n 9 -m 4 --domain grid:0,1 --count", "limit"),
        (f"search {SIX} -n 14 -m 4", "limit of 30,000,000"),
        ("search PO --domain grid:", "the domain must be"),
        ("search PO --timeout 0", "positive"),
        ("search PO --load absent.py", "cannot read"),
        ("search PO --certificate .", "cannot write"),
        (f"search PO --certificate {'x' * 300}", "too long"),
        (f"search PO --load {'x' * 300}", "too long"),
        ("search PO --load /dev/zero", "/dev/zero is past the limit"),
        (f"check {'x' * 300}", "too long"),
        (f"verify {'x' * 300}.py", "no script"),
        ("verify collective/lemma-7", "did you mean"),
        ("verify absent.py", "no script"),
        ("verify --jobs 0", "at least 1"),
        ("check absent.json", "no such file"),
        ("count-choices PO", "speaks of risks"),
        ("atlas PO -n 4-2", "rising range"),
        ("prove", "invalid choice"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_input_gets_one_message(cli, command, words):
    assert cli(command).refused(words)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("\nclaim(", "line"),
        ("\n1 / 0", "line 3"),
        ("\nraise SystemExit", "line 3"),
        ("", "no claim"),
    ],
)
def test_a_broken_script_gets_one_message(cli, script, source, words):
    script(source)
    assert cli("verify mine.py").refused("mine.py", words)


def test_what_a_script_prints_stays_out_of_the_json(cli, script):
    script("print('hello')")
    listed = cli("list --json --load mine.py").json
    assert set(listed) == {"axioms", "rules", "claims"} and all(listed.values())


def test_a_time_out_is_unknown_and_leaves_no_process(cli, script, tmp_path, eventually, ended):
    script(ENDLESS)
    stopped = cli("verify mine.py --timeout 1.5 --json")
    assert (stopped.returncode, stopped.json["claims"][0]["verdict"]) == (3, "unknown")
    eventually(lambda: all(map(ended, (tmp_path / "child").read_text().split())))
    stopped = cli(f"search {SIX} -n 13 --timeout 0.1 --json --expect impossible")
    assert (stopped.returncode, stopped.json["verdict"]) == (3, "unknown")


def test_a_search_shows_progress_on_a_terminal_only(cli):
    search = f"search {SIX} -n 5 --check-seconds 0"
    assert cli(search).stderr == ""
    screen, terminal = pty.openpty()
    command = [*AXIOMS, *search.split()]
    with subprocess.Popen(command, stderr=terminal), open(screen, "rb", buffering=0) as shown:
        os.close(terminal)
        assert shown.read(14) == b"\r\x1b[0Kthe whole"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stop_leaves_no_process_and_no_file(script, tmp_path, eventually, ended, warmed, number):
    script(ENDLESS)
    command = [*AXIOMS, "verify", "mine.py", "--html", "report.html"]
    # A shell starts background jobs with Ctrl-C ignored.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, cwd=tmp_path, stderr=subprocess.PIPE, preexec_fn=listen
    ) as process:
        child = tmp_path / "child"
        eventually(lambda: child.exists() and child.read_text())
        process.send_signal(number)
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    eventually(lambda: all(map(ended, child.read_text().split())))
    assert sorted(os.listdir(tmp_path)) == ["child", "mine.py"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_keeps_what_had_finished(script, tmp_path, eventually, warmed, number):
    script(ENDLESS)
    script(
        """
        @axiom("square")
        def square(x: Real):
            return x * x >= x
        claim("0/quick", says="", expected="refuted", by=counterexample(square))
        """,
        "first.py",
    )
    command = [*AXIOMS, "verify", ".", "--jobs=1", "--out=found", "--junit=report.xml", "--json"]
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, preexec_fn=listen
    ) as process:
        eventually((tmp_path / "child").exists)
        process.send_signal(number)
        quick, endless = json.loads(process.communicate(timeout=60)[0])["claims"]
    assert process.returncode == 128 + number
    assert (quick["verdict"], endless["reason"]) == ("refuted", "interrupted")
    assert (tmp_path / "found/0/quick.json").exists()
    assert 'tests="2" failures="0" errors="1"' in (tmp_path / "report.xml").read_text()


@pytest.mark.parametrize(
    "command",
    [
        "list",
        "atlas PO",
        "audit t.csv --higher-is-better",
        "rule mean",
        "verify",
        "search PO",
        "check t.csv",
        "count-choices",
        "elicit -k 1024 --gaps 1,2,3 --noise 0.49",
    ],
)
def test_json_is_a_document_however_short_the_time(cli, tmp_path, command):
    (tmp_path / "t.csv").write_text("model,a,b\nx,1,2\ny,2,3\n")
    stopped = cli(f"{command} --json --timeout 0.0001")
    assert stopped.returncode == 3 and "timed out" in json.dumps(stopped.json)


def test_json_is_a_document_for_bad_input_too(cli):
    refused = cli("search alhpa --json")
    assert refused.returncode == 2 and refused.stderr == f"axioms: {refused.json['error']}\n"


def test_the_time_out_bounds_printing(script, warmed):
    wordy = script(ENDLESS.replace('says=""', 'says="word " * 10**5'))
    command = [*AXIOMS, "list", "--load", wordy, "--timeout", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as unread:
        assert unread.wait(60) == 3


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("count-choices alpha 2>&-", 0),
        ("count-choices alpha <&- >&- 2>&-", 0),
        ("search alhpa 2>&-", 2),
        ("search alhpa 2>/dev/full", 2),
        ("count-choices alpha >/dev/full", 2),
    ],
)
def test_a_closed_or_full_stream_is_no_failed_check(warmed, command, code):
    if "full" in command and not os.path.exists("/dev/full"):
        pytest.skip("there is no /dev/full")
    done = subprocess.run(f"{shlex.join(AXIOMS)} {command}", shell=True, capture_output=True)
    assert done.returncode == code and done.stderr.count(b"\n") <= 1
    assert b"axioms:" not in done.stdout


def test_a_fault_of_our_own_is_one_message_and_never_exit_1(cli, monkeypatch):
    monkeypatch.setattr("axioms.engine.answer.answer", lambda *_, **__: 1 / 0)
    assert cli("search PO").refused("a fault in axioms itself", "ZeroDivisionError")


@pytest.mark.parametrize(
    ("step", "times", "words"),
    [("implies(q, x)", 200, "200 deep"), ("iff(x, q) | (x & q)", 30, "100,000 parts")],
)
def test_an_axiom_past_a_limit_is_refused_by_name(cli, script, step, times, words):
    script(NESTED.format(times, step))
    assert cli("atlas nested PO --load mine.py").refused("nested", words)


def test_an_axiom_just_within_the_limit_on_depth_is_decided(cli, script):
    script(NESTED.format(190, "implies(q, x)"))
    assert cli("search nested PO --load mine.py --json").json["verdict"] == "possible"


@pytest.mark.parametrize("command", ["search", "count-choices", "atlas", "rule erm", "list"])
def test_a_name_that_is_the_users_own_gets_a_note(cli, script, command):
    script("""
        @axiom("gamma")
        def mine(r: Profile, f: Hypothesis) -> Formula:
            return r.choice(f).has(f)
    """)
    command += " gamma" * (command != "list")
    note = "gamma is your own axiom, in place of the library's"
    assert note in cli(f"{command} --load mine.py").stdout
    assert note in json.dumps(cli(f"{command} --load mine.py --json").json)


def test_control_characters_in_a_name_stay_text(cli, script, tmp_path):
    name = "a\x1b[2J\x9b\u202e"
    script(f"""
        @axiom({name!r})
        def tied(r: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
            return r.choice(f, g).has(f)
        @axiom({name + chr(10) + "accepted forged"!r})
        def small(k: Natural) -> Formula:
            return k < 3
        claim("a/b", says={name!r}, expected="refuted", by=counterexample(small))
    """)
    commands = [
        f"search {name} PO --dimacs out/d --smtlib out/s --certificate out/c.json --explain",
        f"atlas {name} --html out/atlas.html",
        f"rule mean {name} --out out",
        "verify mine.py --out out --html out/verify.html --junit out/junit.xml",
        "list",
    ]
    texts = [cli(f"{each} --load mine.py").stdout for each in commands]
    (tmp_path / "out/c.json").rename(tmp_path / "out/c\naccepted forged.json")
    texts += [cli("check out --load mine.py").stdout, cli(f"check {name}").stderr]
    files = [x for x in tmp_path.glob("out/**/*") if x.is_file()]
    texts += [x.read_text() for x in files if x.suffix != ".json"]
    assert len(texts) == 14 and sum(r"\x1b" in each for each in texts) >= 12
    for each in texts + [x.read_text() for x in files]:
        assert not set(each) & set("\x1b\x9b\u202e") and "\naccepted forged" not in each
