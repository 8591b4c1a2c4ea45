"""`axioms choose`, simulated and with a person, and its log."""

import json
import pickle
import re
import shutil
import time
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from axioms import InputError, check, choose
from axioms.oracles import consistent_set, noiseless_oracle
from axioms.oracles.simplex import play, whole

WEIGHTS = {"A": 7, "C": 2, "P": 3, "S": Fraction("4.1")}


@pytest.fixture
def pacs(checkout):
    return lambda **options: choose(
        checkout / "examples/pacs.csv", higher_is_better=True, **options
    )


@pytest.fixture
def person(monkeypatch, capsys):
    """Reads each question as it is worded, answers `most` of them, and then does `last`."""

    def seat(weights=WEIGHTS, most=99, last=lambda: "q"):
        seen = []

        def answer():
            seen.append(capsys.readouterr().err)
            if len(seen) > most:
                return last()
            sides = re.search(r"Which is better: (.*), or (.*)\?", seen[-1]).groups()
            terms = (re.findall(r"(\d+) points? \w+ on (\w+)", side) for side in sides)
            a, b = (sum(int(x) * weights[name] for x, name in each) for each in terms)
            return " A\r" if a > b else "b" if a < b else "="

        monkeypatch.setattr("builtins.input", answer)
        return seen

    return seat


@pytest.mark.parametrize(
    ("weights", "k", "regret", "winner"),
    [
        ("7,2,3,4.1", 2, "9/25", None),
        ("7,2,3,4.1", 3, 0, "CORAL"),
        ("1,7,3.3,2.1", 3, "8/95", None),
    ],
)
def test_known_regrets_on_pacs(pacs, tmp_path, weights, k, regret, winner):
    result = pacs(k=k, weights=weights, out=tmp_path)
    assert (result.regret, result.winner, result.optimal) == (Fraction(regret), winner, True)
    assert result.queries <= 20
    assert (result.next_k or 0) > k or winner
    assert check(tmp_path).exit_code == 0
    assert pickle.loads(pickle.dumps(result)) == result


def test_the_regret_is_that_of_asking_every_question_ties_included():
    for seed in range(40):
        random = Random(seed)
        k, weights = random.randint(2, 4), [random.randint(1, 6) for _ in range(3)]
        rows = {f"m{f}": [random.randint(0, 9) for _ in range(3)] for f in range(6)}
        result = choose(rows, higher_is_better=False, k=k, weights=weights)
        losses = []
        for vertex in consistent_set(noiseless_oracle(weights, k=k)).vertices:
            totals = [sum(x * w for x, w in zip(row, vertex, strict=True)) for row in rows.values()]
            losses.append(whole([total - min(totals) for total in totals]))
        assert result.regret == play(*zip(*losses, strict=True)).value


def test_the_running_are_those_that_some_positive_weights_make_best():
    rows = {"x": [9, 1], "y": [1, 9], "even": [5, 5], "safe": [5, 4], "edge": [9, 0], "z": [9, 1]}
    result = choose(rows, higher_is_better=True, weights="1,1", regret=99)
    assert (result.running, result.queries, result.optimal) == (("x", "y", "even", "z"), 0, False)


def test_a_person_gets_what_the_same_weights_get(pacs, person):
    seen = person()
    assert pacs() == pacs(weights=dict(reversed(WEIGHTS.items())))
    assert "[1] Which is better: 1 point more on A, or 1 point more on C?" in seen[0]
    assert "Still in the running (6): ERM, Mixup, CORAL, SagNet, ARM, RSC" in seen[0]
    assert all("The most that can be lost: 0." in each for each in seen)


def test_a_tie_is_an_answer(pacs, person):
    person(dict.fromkeys("ACPS", 1))
    result = pacs(k=2)
    assert (result.winner, result.regret) == ("SagNet", 0)
    assert all("is as good as" in each for each in result.answers)


def test_losses_are_asked_about_as_fewer_points_and_names_stay_text(person):
    seen = person(most=0)
    rows = {"a\x1b[2J": [1, 3], "b": [3, 2]}
    choose(rows, higher_is_better=False, environments=["x\x07", "y"])
    assert "less on y" in seen[0]
    assert not {"\x1b", "\x07"} & set(seen[0])


def test_an_environment_that_points_the_other_way_is_asked_about_so(person):
    seen = person(most=0)
    rows = {"a": {"accuracy": 90, "delay": 7}, "b": {"accuracy": 80, "delay": 3}}
    choose(rows, higher_is_better=True, lower="delay")
    assert "1 point more on accuracy" in seen[0]
    assert "1 point less on delay" in seen[0]


def raising(error):
    def fail():
        raise error

    return fail


@pytest.mark.parametrize(
    ("last", "timeout", "code"),
    [
        (lambda: "q", None, 0),
        (raising(EOFError), None, 3),
        (lambda: "maybe", None, 3),
        (raising(KeyboardInterrupt), None, 130),
        pytest.param(lambda: time.sleep(60), 5, 3, marks=pytest.mark.slow),
    ],
)
def test_stopping_early_gives_a_valid_bound(pacs, person, tmp_path, last, timeout, code):
    person(most=2, last=last)
    result = pacs(out=tmp_path, timeout=timeout)
    assert (result.queries, result.optimal, result.exit_code) == (2, False, code)
    assert result.winner is None
    assert any("not optimal" in each for each in result.blocks())
    assert check(tmp_path).exit_code == 0


def test_regret_stops_at_the_first_bound_within_it(pacs):
    result = pacs(weights="7,2,3,4.1", regret="0.5")
    assert 0 < result.regret <= Fraction(1, 2)
    assert (result.optimal, result.exit_code) == (False, 0)


def test_stopping_after_every_answer_loses_none_and_asks_none_twice(pacs, person, tmp_path):
    weights = {"A": 1, "C": 7, "P": Fraction("3.3"), "S": Fraction("2.1")}
    person(weights)
    unbroken = pacs()
    for count in range(1, unbroken.queries + 1):
        person(weights, most=1)
        assert pacs(log=tmp_path / "log").queries == count
    assert person(most=0) == [] and pacs(log=tmp_path / "log") == unbroken


def test_a_stored_log_resumes_at_a_larger_k(pacs, person, checkout, tmp_path):
    log = shutil.copy(checkout / "tests/samples/choose-log-1.jsonl", tmp_path)
    seen = person()
    assert (pacs(k=2, log=log).regret, seen) == (Fraction(9, 25), [])
    assert pacs(k=3, log=log).winner == "CORAL"
    assert "Resuming at question 5" in seen[0]


def written(folder, *answers):
    header = {"format": 1, "kind": "trade-offs", "environments": list("ACPS"), "weights": None}
    entries = [{"a": a, "b": b, "answer": answer} for a, b, answer in answers]
    (path := folder / "log").write_text("".join(json.dumps(x) + "\n" for x in [header, *entries]))
    return path


@pytest.mark.parametrize("closing", ["a", "="])
def test_answers_that_contradict_each_other_are_named_and_no_others(pacs, tmp_path, closing):
    a, c, p, s = ({name: 1} for name in "ACPS")
    log = written(tmp_path, (a, c, "a"), (s, a, "a"), (p, c, "b"), (p, a, closing))
    before = log.read_bytes()
    with pytest.raises(InputError, match="contradict") as raised:
        pacs(log=log)
    assert re.findall(r"line (\d)", str(raised.value)) == ["2", "4", "5"]
    assert "1 point more on C is better than 1 point more on P" in str(raised.value)
    assert log.read_bytes() == before


def test_no_answer_to_a_question_that_is_asked_contradicts_the_earlier_ones(monkeypatch):
    rows = {"x": [9, 1, 4], "y": [1, 9, 3], "z": [3, 2, 9]}
    for replies in product("ab=", repeat=3):
        monkeypatch.setattr("builtins.input", iter([*replies, "q"]).__next__)
        assert choose(rows, higher_is_better=True).exit_code == 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"k": 1}, "at least 2"),
        ({"k": 10**9}, "past the limit of 22 for 4 environments"),
        ({"weights": "1,2,3"}, "4 positive numbers"),
        ({"weights": "1,2,3,0"}, "4 positive numbers"),
        ({"weights": "1,2,3,x"}, "not a number"),
        ({"regret": -1}, "negative"),
        ({"log": "log", "weights": "1,1,1,1"}, "other weights"),
        ({"log": "log", "ignore": "S"}, "other environments"),
        ({"log": "log"}, "line 2: 'Art' is not one of the environments"),
        ({"log": "regret-bound.json", "out": "."}, "both need"),
        ({"out": "log"}, "cannot write"),
    ],
)
def test_bad_input_is_refused_before_any_question(pacs, tmp_path, monkeypatch, options, words):
    monkeypatch.chdir(written(tmp_path, ({"Art": 1}, {"C": 1}, "a")).parent)
    with pytest.raises(InputError, match=words):
        pacs(**options)


def test_the_command_reads_replies_from_a_pipe_and_prints_only_json(cli, checkout):
    table = checkout / "examples/pacs.csv"
    done = cli("choose --higher-is-better -k 2 --json", table, input="a\n=\nb\n")
    assert (done.returncode, done.json["optimal"], done.json["queries"]) == (0, True, "3")
    assert done.json["mixture"] == {"CORAL": "3/5", "SagNet": "2/5"}
    assert (done.json["winner"], done.json["regret"]) == (None, "9/25")


def test_the_table_is_no_log(pacs, checkout):
    with pytest.raises(InputError, match="would overwrite the input"):
        pacs(log=checkout / "examples/pacs.csv")


def test_a_log_that_cannot_be_written_loses_no_bound(pacs, person, tmp_path, monkeypatch):
    def fill_the_disk():
        monkeypatch.setattr("os.fsync", lambda _: raising(OSError(28, "No space left"))())
        return "a"

    person(most=2, last=fill_the_disk)
    result = pacs(log=tmp_path / "log")
    assert (result.queries, result.optimal) == (3, False)
    assert "No space left" in result.unwritten[0]


def test_a_log_may_be_a_device(pacs, person):
    person()
    assert pacs(log="/dev/null").winner == "CORAL"


@pytest.mark.parametrize(
    "edited",
    [
        '{"a": {"A": 1}, "b": {"C": 1}, "answer": a}',
        '{"a": {"A": 1}, "b": {"C": 1}, "answer": "a"',
        '{"a": {"A": 1, "b": {"C": 1}, "answr": "a"}',
        '{"a": {"A": 1} "b": {"C": 1}',
        '{"a": {"A": 1}, "b": {"C": 1}, "anwser": "a"',
        "ask again about C",
    ],
)
def test_a_last_line_with_a_slip_is_named_and_kept(pacs, tmp_path, edited):
    text = (log := written(tmp_path)).read_text() + edited
    log.write_text(text)
    with pytest.raises(InputError, match="line 2 is not an answer"):
        pacs(log=log)
    assert log.read_text() == text


def test_a_line_that_stops_before_its_answer_is_dropped_with_a_note(pacs, person, tmp_path):
    whole = written(tmp_path, ({"A": 1}, {"C": 1}, "a")).read_text()
    person(most=0)
    for end in range(whole.index("\n") + 2, whole.rindex('a"') + 1):
        (log := tmp_path / "log").write_text(whole[:end])
        assert pacs(log=log).notes[-1].endswith(whole[:end].split("\n")[1])
        assert log.read_text() == whole.splitlines(keepends=True)[0]


def test_a_second_run_on_one_log_is_refused(pacs, person, tmp_path):
    def second_run():
        with pytest.raises(InputError, match="in use by another run"):
            pacs(log=tmp_path / "log")
        return "q"

    seen = person(most=1, last=second_run)
    assert pacs(log=tmp_path / "log").queries == 1 and len(seen) == 2
    person()
    assert pacs(log=tmp_path / "log").winner == "CORAL"


def test_what_was_read_comes_before_the_winner(pacs):
    read, _, note, winner, *_ = pacs(weights=WEIGHTS).blocks()
    assert read.startswith("Read 14 models") and "Avg" in note and winner == "winner: CORAL"


def test_a_game_with_few_options_in_play_has_the_same_value(monkeypatch):
    draw = Random(0).randint
    table = [[draw(0, 50) for _ in range(5)] for _ in range(40)]
    options = {"higher_is_better": True, "k": 2, "weights": [5, 4, 3, 2, 1]}
    expected = choose(table, **options)
    monkeypatch.setattr("axioms.oracles.regret.MOST_IN_PLAY", 2)
    monkeypatch.setattr("axioms.oracles.regret.OPTIONS_PER_ROUND", 1)
    assert choose(table, **options).regret == expected.regret > 0


def test_models_that_were_not_looked_at_are_not_called_in_the_running(pacs, monkeypatch):
    exact = pacs(regret=99)
    for name in ("WORK_PER_QUESTION", "WORK_AT_A_STOP"):
        monkeypatch.setattr(f"axioms.elicitation.narrowing.{name}", 0)
    rough = pacs(regret=99)
    assert exact.running_is_exact and not rough.running_is_exact
    assert set(rough.running) > set(exact.running) and "Not yet ruled out" in rough.blocks()[-1]
    assert pacs(k=2, weights=WEIGHTS).running == ("CORAL", "SagNet")
