"""`axioms atlas`: its inference, its stored answers, and a real cluster on loopback."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial
from random import Random

import psutil
import pytest

from axioms import Natural, UndecidedError, atlas, axiom, named
from axioms.engine.atlas.stored_answers import answer_file
from axioms.engine.atlas.sweep import Sweep, Task
from axioms.errors import InputError
from axioms.findings import Finding
from axioms.language.question import Question
from axioms.language.tree import digest
from axioms.model.setting import Setting
from axioms.solvers.cluster import connected, run_on_cluster
from axioms.solvers.processes import Deadline

SIX = ["alpha", "beta", "PO", "IIH", "IR", "CI"]
MINE = """
    @axiom("all-tied")
    def all_tied(r: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
        return r.choice(f, g).has(f)
"""
FAMILY = "PO CI single-valued all-tied --load mine.py --json"


@pytest.mark.slow
def test_the_only_impossible_set_of_the_six_is_all_six(cli):
    answer = cli("atlas --json -n 2 -m 2-3", *SIX)
    two, three = answer.json["sizes"]
    assert (two["m"], two["minimal_impossible"], two["maximal_possible"]) == (2, [], [SIX])
    assert (three["minimal_impossible"], three["unknown"], answer.returncode) == ([SIX], [], 0)
    assert sorted(map(len, three["maximal_possible"])) == [5] * 6
    assert "mean" in three["rules"]


def test_what_is_given_joins_every_set(cli):
    (size,) = cli("atlas IR CI PO --given alpha,beta,PO --given IIH --json").json["sizes"]
    assert (size["minimal_impossible"], size["unknown"]) == ([["IR", "CI"]], [])
    assert size["maximal_possible"] == [["IR"], ["CI"]]
    assert size["scope"].endswith("given alpha beta PO IIH")


@pytest.mark.slow
def test_each_minimal_impossible_set_names_its_checker_or_says_that_it_has_none(cli):
    asked = "atlas anonymity neutrality single-valued -m 2"
    assert cli(f"{asked} --json").json["sizes"][0]["checked_by"] == ["certificate"]
    assert cli(f"{asked} --json --check-seconds 0").json["sizes"][0]["checked_by"] == [None]
    assert "nothing has checked it" in cli(f"{asked} --check-seconds 0").stdout


def test_a_wrong_stored_impossibility_is_caught(tmp_path):
    atlas("PO CI", resume=tmp_path)
    for each in tmp_path.iterdir():
        each.write_text(each.read_text().replace('"possible"', '"impossible"'))
    key = Task(Question((named("PO"), named("CI")), (), Setting(2, 3))).key
    path, text = answer_file(tmp_path, key, Finding("impossible"))
    path.write_text(text)
    with pytest.raises(InputError, match="a stored answer is wrong"):
        atlas("PO CI", resume=tmp_path)


def test_what_is_given_may_be_impossible_alone():
    (size,) = atlas("anonymity", given="pareto-indifference single-valued", n=1, m=2).sizes
    assert (size.minimal_impossible, size.maximal_possible) == (((),), ())


def swept(axioms, verdict):
    sweep, asked = Sweep(axioms, Setting(2, 3)), 0
    while tasks := list(sweep.next_tasks()):
        for task, learn in tasks:
            asked += not task.rule
            learn(Finding("impossible" if task.rule else verdict(set(task.question.axioms))))
    return sweep, asked


@pytest.mark.parametrize("seed", range(5))
def test_inference_recovers_any_map_without_asking_about_every_set(seed):
    random, more = Random(seed), ["gamma", "anonymity", "neutrality", "no-veto"]
    axioms = [named(each) for each in SIX + more]
    cores = {frozenset(random.sample(axioms, random.randint(2, 5))) for _ in range(4)}
    cores = {each for each in cores if not any(other < each for other in cores)}
    sweep, asked = swept(
        axioms, lambda x: "impossible" if any(map(x.issuperset, cores)) else "possible"
    )
    assert {frozenset(sweep.members(each)) for each in sweep.minimal_impossible()} == cores
    for each in (set(sweep.members(x)) for x in sweep.maximal_possible()):
        assert not any(map(each.issuperset, cores))
        assert all(any(core <= each | {x} for core in cores) for x in axioms if x not in each)
    assert not sweep.unknown().size and asked < 2**10 / 8


def test_unknown_is_never_folded_into_a_verdict():
    verdicts = {1: "possible", 2: "unknown", 3: "impossible"}
    sweep, _ = swept([named(each) for each in SIX[:3]], lambda x: verdicts[len(x)])
    assert (sweep.minimal_impossible(), list(sweep.unknown())) == ([7], [3, 5, 6])
    assert 7 in sweep.provisional()


def test_a_time_out_leaves_the_rest_unknown_and_lists_only_some(cli):
    more = "gamma quasi-transitivity acyclicity anonymity neutrality no-veto single-valued"
    more += " ordinality aizerman separability pigou-dalton hammond-equity"
    answer = cli(f"atlas {more} --json -n 2-6 -m 3-4 --timeout 0.5", *SIX)
    last = answer.json["sizes"][-1]
    assert (answer.returncode, last["reasons"]) == (3, ["timed out after 0.5 s"])
    assert (len(last["unknown"]), last["unknown_count"]) == (256, str(2**18 - 1))


def test_answers_about_a_power_that_the_release_stored_are_not_reused():
    @axiom("halves")
    def halves(t: Natural):
        return 2 * 2 ** (-t) >= 1

    def key_in_the_release(each):
        return digest("2 3 reals all None", each.digest)

    def key(each):
        return Task(Question((each,), (), Setting(2, 3))).key

    assert key(named("PO")) == key_in_the_release(named("PO"))
    assert key(halves) != key_in_the_release(halves)


@pytest.mark.slow
def test_a_killed_sweep_resumes_and_an_edited_axiom_is_asked_again(
    cli, script, tmp_path, eventually
):
    script(MINE)
    whole = cli(f"atlas {FAMILY}").json
    command = [sys.executable, "-m", "axioms", "atlas", *FAMILY.split(), "--resume", "saved"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        eventually(lambda: len(list(tmp_path.glob("saved/*.json"))) >= 4)
        process.kill()
    saved = sorted(tmp_path.glob("saved/*.json"))
    saved[0].write_text("{")
    resumed = cli(f"atlas {FAMILY} --resume saved").json
    assert resumed["sizes"] == whole["sizes"]
    assert (resumed["reused"], resumed["solved"]) == (
        len(saved) - 1,
        whole["solved"] - len(saved) + 1,
    )
    assert cli(f"atlas {FAMILY} --resume saved").json["solved"] == 0

    script(MINE.replace("r.choice(f, g).has(f)", "r.choice(f, g) <= {f, g}"))
    edited = cli(f"atlas {FAMILY} --resume saved").json
    assert ["PO", "all-tied"] in whole["sizes"][0]["minimal_impossible"]
    assert not edited["sizes"][0]["minimal_impossible"]


def test_stored_answers_of_format_1_still_open(checkout, tmp_path):
    shutil.copytree(checkout / "tests/samples/atlas-1", tmp_path, dirs_exist_ok=True)
    result = atlas("PO", resume=tmp_path)
    assert (result.solved, result.reused) == (0, len(os.listdir(tmp_path)))


@pytest.fixture
def dask(tmp_path):
    """Start a scheduler or a worker, in a folder where it never sees the user's file."""
    pytest.importorskip("distributed")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    started = []

    def start(arguments):
        command = [sys.executable, "-m", "dask", *arguments.split(), "--host", "127.0.0.1"]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        started.append(subprocess.Popen(command, cwd=elsewhere, start_new_session=True))
        return started[-1]

    yield start
    for each in started:
        kill(each)


def kill(process):
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@pytest.fixture
def scheduler(dask, tmp_path, eventually):
    process = dask("scheduler --port 0 --scheduler-file cluster.json")
    found = tmp_path / "elsewhere/cluster.json"
    eventually(lambda: found.exists() and found.read_text().endswith("}"))
    return process, json.loads(found.read_text())["address"]


@pytest.mark.slow
def test_a_cluster_gives_the_same_map_though_a_worker_is_killed(
    cli, script, tmp_path, eventually, dask, scheduler
):
    script(MINE)
    family, (_, address) = "PO all-tied --load mine.py --json", scheduler
    doomed = dask(f"worker {address} --nthreads 1 --no-nanny")
    command = [sys.executable, "-m", "axioms", "atlas", *family.split(), "--resume", "saved"]
    command += ["--scheduler", address, "--timeout", "200"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as sweep:
        eventually(lambda: list(tmp_path.glob("saved/*.json")))
        eventually(psutil.Process(doomed.pid).children)
        kill(doomed)
        assert sweep.poll() is None
        dask(f"worker {address} --nthreads 2")
        on_cluster = json.loads(sweep.communicate()[0])
    assert on_cluster == cli(f"atlas {family} --jobs 1").json


@pytest.mark.slow
def test_a_worker_stops_when_its_client_leaves_or_its_scheduler_dies(
    cli, tmp_path, eventually, ended, dask, scheduler
):
    process, address = scheduler
    dask(f"worker {address} --nthreads 2 --no-nanny")

    def busy(client, note):
        endless = partial(os.system, f"echo $$ > '{note}'; exec sleep 200")
        answers = run_on_cluster(client, [endless, int], Deadline(), budget=100)
        assert next(answers) == (1, 0)
        return answers, eventually(lambda: note.exists() and note.read_text())

    with connected(address, Deadline()) as client:
        _, solver = busy(client, tmp_path / "first")
    eventually(lambda: ended(solver))
    with connected(address, Deadline()) as client:
        answers, solver = busy(client, tmp_path / "second")
        kill(process)
        with pytest.raises(UndecidedError, match="the scheduler was lost"):
            next(answers)
    eventually(lambda: ended(solver))
    assert cli("atlas PO --timeout 2 --scheduler", address).refused("cannot reach")


@pytest.mark.slow
def test_a_dead_scheduler_is_exit_3(scheduler, eventually):
    process, address = scheduler
    command = [sys.executable, "-m", "axioms", "atlas", "PO", "--json", "--scheduler", address]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as sweep:
        with connected(address, Deadline()) as client:
            eventually(lambda: client.who_has())
        kill(process)
        (size,) = json.loads(sweep.communicate(timeout=60)[0])["sizes"]
    lost = "the scheduler was lost: start it again, or leave out --scheduler"
    assert (sweep.returncode, size["reasons"]) == (3, [lost])
