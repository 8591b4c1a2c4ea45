"""What is left undone says what to do next, once, and doing that helps."""

import pytest

import axioms
from axioms import Environment, Hypothesis, InputError, Profile, variables

SIX = "alpha beta PO IIH IR CI"


@pytest.mark.parametrize(
    "command",
    [
        f"search {SIX} --explain --all-sizes",
        "rule mean",
        "verify collective/theorem-1",
        "check a.json b.json",
        "count-choices alpha",
    ],
)
def test_a_time_out_names_its_flag_once(cli, tmp_path, command):
    for name in ("a.json", "b.json"):
        (tmp_path / name).write_text("{}")
    answer = cli(f"{command} --timeout 0.0001")
    assert (answer.returncode, answer.stdout.count("a longer --timeout")) == (3, 1)


def test_a_command_that_ends_in_time_says_nothing_of_it(cli):
    assert "--timeout" not in cli("search PO --timeout 600").stdout


def test_the_time_for_each_axiom_names_the_flag_that_lifts_it(monkeypatch):
    def busy(risks):
        while True:
            pass

    monkeypatch.setitem(axioms.rule.__globals__, "SECONDS_PER_AXIOM", 0.2)
    result = axioms.rule(busy, "alpha PO")
    assert all("gave up after 0.2 s" in each.reason for each in result.axioms.values())
    assert ["--timeout" in each for each in result.notes] == [True]


def test_a_check_that_needs_more_time_names_its_flag():
    assert "--check-seconds allows more" in axioms.search(SIX, check_seconds=0.001).unchecked
    assert axioms.search(SIX, check_seconds=60).checked_by == "certificate"


def test_extras_past_a_limit_share_one_piece_of_advice(cli):
    notes = cli(f"search {SIX} -n 8 --explain --certificate c.json --json").json["notes"]
    assert [each.partition(":")[0] for each in notes[:2]] == ["no explanation", "no certificate"]
    assert notes[2:] == ["To get within a limit, try a smaller -n or -m"]


def test_a_rule_with_no_table_has_a_certificate_on_a_grid(cli):
    command = "search is:mean -m 2 --certificate c.json --json"
    assert "--domain grid:0,1" in cli(command).json["notes"][0]
    assert cli(f"{command} --domain grid:0,1").json["certificate"] == "c.json"


def test_a_count_past_a_limit_asks_for_a_smaller_size(cli):
    assert cli("count-choices alpha -m 12").refused("the limit of", "Try a smaller size")


def test_rejected_files_share_one_piece_of_advice(cli, tmp_path):
    for name in ("a.json", "b.json"):
        (tmp_path / name).write_text("{}")
    printed = cli("check a.json b.json").stdout
    assert (printed.count("REJECTED"), printed.count("run the command that wrote it")) == (2, 1)


def test_a_step_that_does_not_follow_says_how_to_mend_it(cli, script):
    script("""
        (x,) = variables(Real, "x")
        false = step("false", [x], x > 0, wrong_twin=x < 0)
        claim("a/b", says="All is positive.", expected="proved", by=proof(false))
    """)
    assert "correct it, or add what it needs to `by=`" in cli("verify mine.py").stdout


def test_a_term_of_the_wrong_kind_is_named_in_plain_words():
    (r,), (i,) = variables(Profile, "r"), variables(Environment, "i")
    (f,) = variables(Hypothesis, "f")
    with pytest.raises(InputError, match="expected an environment, but `f` is a hypothesis"):
        r.risk(f, i)


@pytest.mark.slow
def test_the_search_for_a_certificate_does_not_cost_the_verdict(cli):
    fair = "alpha beta IIH unit-comparability anonymity strong-pareto --domain grid:0,1,2"
    done = cli(f"search {fair} --certificate found.json --timeout 4 --json").json
    assert (done["verdict"], done["checked_by"], done["certificate"]) == (
        "possible",
        "kernel",
        None,
    )
    assert done["notes"][0] == "no certificate: timed out after 4 s"


def test_a_beginners_slips_are_named(cli, script):
    mine = script("""
        @axiom("mine")
        def mine(r: Profile, i: Environment, f: Hypothesis, g: Hypothesis):
            return f == g | r.risk(i, f) < r.risk(i, g)
        """)
    assert cli("search mine --load", mine).refused("Bracket each comparison")
    assert cli("search never-anyones-worst").refused("--load FILE.py")
