"""`axioms elicit`, simulated and with a person, and its two kinds of file."""

import io
import json
import os
import pty
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from fractions import Fraction as F

import pytest

from axioms import InputError, elicit
from axioms.elicitation.items import Item, read_items
from axioms.solvers.processes import MORE_TIME

REPLIES = ["b", "b", "a", "=", "b", "b", "b"]
ESTIMATES = (F(3, 4), 1, F(1, 4))


@pytest.fixture
def signs(checkout, tmp_path):
    return shutil.copy(checkout / "examples/road_signs.csv", tmp_path / "signs.csv")


@pytest.fixture
def sample(checkout):
    return (checkout / "tests/samples/elicitation-1.jsonl").read_bytes()


@pytest.fixture
def interview(signs, tmp_path, monkeypatch):
    def run(replies, **options):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{each}\n" for each in replies)))
        return elicit(**{"k": 8, "items": signs, "log": tmp_path / "log", **options})

    return run


def test_replies_that_are_no_answer_end_the_run_and_lose_nothing(interview):
    stopped = interview([*REPLIES[:2], *["y"] * 100, *REPLIES[2:]])
    assert "100 replies in a row were none of a, b and =" in stopped.reason
    assert interview([*["y"] * 99, *REPLIES[2:]]).estimates == ESTIMATES


def test_simulated_gaps_as_json(cli):
    data = cli("elicit -k 8 --gaps 4/5,-0.3,0 --json").json
    assert (data["estimates"], data["labels"]) == (["1", "1/2", "1/4"], [1, 0, 1])
    assert data["intervals"] == [["1", "1"], ["1/4", "1/2"], ["0", "1/4"]]
    assert (data["queries"], data["error_bound"], data["confidence"]) == ("11", "1/4", "1")
    assert data["sample_weights"] == [1, 0.5, 0.25]


def test_a_k_that_is_no_power_of_two(cli):
    text = cli("elicit -k 6 --gaps 1,0").stdout
    assert "error bound: 1/2" in text and "rounds k down to 4" in text
    assert elicit(k=6, gaps=[1, 0], method="Farey").error_bound == F(1, 3)


@pytest.mark.parametrize("method", ["comptron", "farey"])
def test_noise_is_outvoted_and_a_resumed_run_is_the_unbroken_one(method, tmp_path):
    log, options = tmp_path / "log", {"k": 8, "gaps": "1,-2/5,1/9", "method": method}
    found = elicit(**options, noise="1/4", seed=3, log=log)
    assert (found.intervals, found.confidence) == (elicit(**options).intervals, F(19, 20))
    whole = log.read_bytes()
    assert whole.count(b"\n") == found.queries + 1
    log.write_bytes(whole[: len(whole) // 2])
    assert elicit(**options, noise="1/4", seed=3, log=log) == found and log.read_bytes() == whole


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("-k 1 --gaps 1,2", "at least 2"),
        ("-k 4", "either --gaps"),
        ("-k 4 --gaps 1 --items signs.csv", "either --gaps"),
        ("-k 4 --gaps 1,,2", "not a number"),
        ("-k 4 --gaps 1/0", "not a number"),
        ("-k 4 --gaps 1 --method fary", "farey"),
        ("-k 4 --gaps 1 --noise 0.5", "below 1/2"),
        ("-k 4 --gaps 1 --delta 1", "delta must be"),
        ("-k 1024 --gaps 1,1,1 --noise 0.4995", "past the limit"),
        ("-k 4 --items signs.csv --noise 0.1", "not independent"),
        ("-k 4 --items missing.csv", "cannot read missing.csv"),
        ("-k 4 --items signs.csv --log .", "is a folder"),
        ("-k 4 --items signs.csv --log signs.csv/log", "cannot write"),
    ],
)
def test_bad_input(cli, signs, flags, words):
    assert cli(f"elicit {flags}", input="").refused(words)


def test_a_person_is_asked_in_plain_words(interview, tmp_path, sample, capsys):
    found = interview(["B)", "what?", "", *REPLIES[1:]])
    assert (found.estimates, found.labels, found.confidence) == (ESTIMATES, (1, 1, 0), None)
    assert found.decisions == ("brake", "slow down", "drive on")
    assert (tmp_path / "log").read_bytes() == sample
    printed = capsys.readouterr()
    assert not printed.out and "[7 of at most 7]" in printed.err
    assert 'a) 4 times, deciding "brake" instead of "drive on" for "a post box"' in printed.err


@pytest.mark.parametrize("method", ["comptron", "farey"])
def test_a_truthful_person_gets_what_the_oracle_gets(method, tmp_path, monkeypatch, capsys):
    d = {"p": F(-3, 10), "q": F(9, 10), "r": F(-3, 5), "s": F(0)}

    def cost(option):
        often = option.split()[1].rstrip(",")
        return int({"once": 1, "twice": 2}.get(often, often)) * abs(d[option[-2]])

    def reply():
        *_, heading, first, second, _ = capsys.readouterr().err.split("\n")
        lead = d[heading[-3]] if "better" in heading else cost(first) - cost(second)
        return "a" if lead > 0 else "b" if lead else "="

    monkeypatch.setattr("builtins.input", reply)
    (tmp_path / "items.csv").write_text("\n".join(["item", *d]))
    asked = elicit(k=16, items=tmp_path / "items.csv", method=method)
    simulated = elicit(k=16, gaps=d.values(), method=method)
    assert (asked.labels, asked.intervals) == (simulated.labels, simulated.intervals)


def test_stopping_after_every_answer_loses_none(interview, tmp_path, sample):
    for reply in REPLIES[:-1]:
        assert "resumes from" in interview([reply]).reason
    assert interview(REPLIES[-1:]).estimates == ESTIMATES
    assert (tmp_path / "log").read_bytes() == sample


@pytest.mark.parametrize(
    ("saved", "replies"),
    [
        (lambda log: log, []),
        (lambda log: b"\xef\xbb\xbf\r\n" + log.replace(b"\n", b"\r\n\r\n"), []),
        (lambda log: log[:-9], REPLIES[-1:]),
        (lambda log: log.rsplit(b"\n", 2)[0], REPLIES[-1:]),
        (lambda log: log.split(b"\n")[0], REPLIES),
        (lambda log: b"", REPLIES),
    ],
)
def test_a_stored_log_resumes(interview, tmp_path, sample, saved, replies):
    (tmp_path / "log").write_bytes(saved(sample))
    assert interview(replies).estimates == interview([]).estimates == ESTIMATES


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"k": 8', b'"k": 16', "begun with k = 16"),
        (b"post box", b"letter box", "begun with other items"),
        (b'"format": 1', b'"format": 2', "has format 2"),
        (b"elicitation", b"diary", "not a log"),
        (b"[[0, 2], [1, -1]]", b"[[0, 3], [1, -1]]", "line 5 is not an answer"),
        (b'[[2, 1]], "answer": false', b'[[2, 1]], "answer": "no"', "line 2 is not an answer"),
        (b'-4]], "answer": false}\n', b'-4]], "answer": false}\n{}\n', "line 9 is not an answer"),
    ],
)
def test_another_log_is_refused_and_left_alone(interview, tmp_path, sample, old, new, message):
    (tmp_path / "log").write_bytes(changed := sample.replace(old, new))
    with pytest.raises(InputError, match=message):
        interview(REPLIES)
    assert (tmp_path / "log").read_bytes() == changed


def test_a_terminal_session_is_interrupted_and_resumed(cli, signs, tmp_path):
    flags = ["elicit", "-k", "8", "--items", "signs.csv", "--log", "log", "--json"]
    keyboard, terminal = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "axioms", *flags],
        stdin=terminal,
        stderr=terminal,
        cwd=tmp_path,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        os.write(keyboard, b"b\nb\na\n")
        screen = b""
        while b"[4 of" not in screen:
            screen += os.read(keyboard, 1000)
        # Python misses a signal that comes just as it starts to read, until there is another.
        while process.poll() is None:
            process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
    os.close(keyboard)
    assert process.returncode == 130
    resumed = cli(" ".join(flags), input="\n".join(REPLIES[3:]))
    assert "Resuming at question 4" in resumed.stderr
    assert resumed.json["estimates"] == ["3/4", "1", "1/4"]


def test_the_timeout_stops_a_wait_and_a_simulation(cli, signs):
    silence, unused = os.pipe()
    for flags in ("-k 8 --items signs.csv", "-k 1024 --gaps 1,1,1 --noise 0.498"):
        done = cli(f"elicit {flags} --timeout 0.2 --json", stdin=silence)
        assert (done.returncode, done.json["estimates"]) == (3, None)
        assert done.json["reason"] == f"timed out after 0.2 s. {MORE_TIME}"
    os.close(silence)
    os.close(unused)


def test_names_stay_text(cli, tmp_path):
    name = "\x1b[2J{0} <b>café</b>"
    (tmp_path / "items.csv").write_text(f"name\n{name}\n", encoding="utf-8")
    done = cli("elicit -k 2 --items items.csv --column Name --log log", input="a\n")
    assert "\x1b" not in done.stdout + done.stderr and "\\x1b[2J{0} <b>café</b>" in done.stdout
    header = (tmp_path / "log").read_text(encoding="utf-8").split("\n")[0]
    assert json.loads(header)["items"][0]["name"] == name


@pytest.mark.parametrize(
    "text",
    [
        'item,label\n"stop, red",1\nbox,\n',
        '\ufeffItem , Label\r\n\r\n"stop, red", yes\r\n,\r\nbox\r\n',
        '```csv\nitem,label\n"stop, red",1\nbox,\n```\n',
        "Road signs;;\n;;\nlabel;item;\n1.0;stop, red;\n;box;\n",
        'id\titem\tlabel\r7\t"stop,\r red"\tTRUE\r8\t box\u00a0\t',
    ],
)
def test_items_as_people_save_them(tmp_path, text):
    (tmp_path / "items.csv").write_bytes(text.encode())
    expected = Item("stop, red", ("no", "yes"), 1), Item("box", ("no", "yes"), None)
    assert read_items(tmp_path / "items.csv", "item") == expected


def test_ignored_columns_are_named_before_the_first_question(interview, tmp_path, capsys):
    (tmp_path / "items.csv").write_text("item,Answer,label,label source\nstop,go,,me\n")
    assert interview(["a"], items=tmp_path / "items.csv").labels == (1,)
    assert capsys.readouterr().err.startswith("Ignored columns: answer, label_source.")


def test_one_column_keeps_its_commas(tmp_path):
    (tmp_path / "items.csv").write_text('item\nstop, red\n"box; blue"\n')
    assert [x.name for x in read_items(tmp_path / "items.csv", "item")] == [
        "stop, red",
        "box; blue",
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "needs a header row"),
        (b"stop sign\npost box\n", "--column"),
        (b"item\n", "no items"),
        (b"item\ncaf\xe9\n", "not UTF-8"),
        (b"item,Item\na,b\n", "more than one column named item"),
        (b"item,decision 1,decision 2\na,brake,drive on\n", "'decision_2'.*decision_0 or"),
        (b"item,decision_0,decision_1,decision_2\na,x,y,z\n", "'decision_2'"),
        (b"item,decision0,decision1\na,x,y\n", "'decision0'"),
        (b"item,desicion_0,decision_1\na,x,y\n", "meant for decision_0,"),
        (b"item,Labels\na,1\n", "'labels'.*meant for label,"),
        (b"item,lable\na,1\n", "meant for label,"),
        (b"item\na\n\na\n", "line 4 repeats 'a'"),
        (b"item,label\n,1\n", "line 2 has nothing"),
        (b"item,label\na, b,1\n", "line 2 has more cells"),
        (b"item,label\na,cat\n", "line 2: the label 'cat'"),
        (b"item,decision_0\na,Yes\n", "both decisions"),
        (b'item,label\na,1\n"b,1\nc,0\n', "line 3: .* quotation marks"),
        pytest.param(
            b"item\n" + b"\n".join(b"%d" % x for x in range(100_001)), "limit of 100,000", id="long"
        ),
    ],
)
def test_an_unclear_file_of_items_is_refused(tmp_path, content, message):
    (tmp_path / "items.csv").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_items(tmp_path / "items.csv", "item")
