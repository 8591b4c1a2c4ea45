"""What is printed fits the terminal, and is coloured only there."""

import fcntl
import io
import os
import pty
import re
import struct
import subprocess
import sys
import termios
from contextlib import suppress

import pytest

from axioms import verify
from axioms.console import laid_out

COLOUR = re.compile(r"\x1b\[[\d;]*m")
CLAIMS = "collective/theorem-1 utilities/lemma-10 utilities/corollary-5"


def on_a_terminal(command, columns, folder, **variables):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, columns, 0, 0))
    inherited = {x: y for x, y in os.environ.items() if x not in ("COLUMNS", "NO_COLOR")}
    arguments = [sys.executable, "-m", "axioms", *command.split()]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    environment = {**inherited, "TERM": "xterm", **variables}
    with subprocess.Popen(arguments, cwd=folder, env=environment, **streams):
        os.close(theirs)
        written = b""
        with suppress(OSError):  # which is how Linux says that the other end is closed
            while chunk := os.read(ours, 65536):
                written += chunk
    os.close(ours)
    return written.decode()


def widest(text):
    return max(map(len, re.split(r"[\r\n]", COLOUR.sub("", text).replace("\x1b[0K", ""))))


def test_a_terminal_gets_its_own_width_with_colours_and_progress(tmp_path):
    shown = on_a_terminal("verify collective/proposition-1 collective/proposition-2", 50, tmp_path)
    assert 40 < widest(shown) <= 50
    assert "\x1b[1;32mproved" in shown and "\x1b[1;31mrefuted" in shown
    assert "1 of 2 claims" in shown


def test_no_color_leaves_no_style_and_an_error_fits_too(tmp_path):
    shown = on_a_terminal("verify collective/proposition-1", 50, tmp_path, NO_COLOR="1")
    assert "proved" in shown and not COLOUR.search(shown)
    assert widest(on_a_terminal("search PO --domain nowhere", 40, tmp_path)) <= 40


@pytest.mark.parametrize(
    "command",
    [
        "verify collective/lemma-1 utilities/lemma-10",
        "search alpha beta PO IIH IR CI --explain",
        "rule worst-case",
        "atlas alpha PO single-valued pareto-indifference",
        "elicit -k 8 --gaps 4/5,3/5",
    ],
)
def test_a_pipe_gets_the_width_that_is_asked_for_and_no_colour(cli, monkeypatch, command):
    monkeypatch.setenv("COLUMNS", "48")
    shown = cli(command).stdout
    assert 40 < widest(shown) <= 48 and "\x1b" not in shown


def test_json_does_not_wait_for_the_layout(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "axioms", "search", "PO"]
    imported = [
        "rich" in subprocess.run([*command, *more], capture_output=True, text=True).stderr.split()
        for more in ([], ["--json"])
    ]
    assert imported == [True, False]


def test_a_wide_table_goes_on_below_and_breaks_no_number(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    numbers = [str(10**9 + k) for k in range(8)]
    shown = laid_out([[["model", *"abcdefgh"], ["mine", *numbers]]], io.StringIO())
    assert widest(shown) <= 40
    assert [x for x in shown.split() if x.isdigit()] == numbers and shown.count("mine") == 4


def test_a_users_words_are_no_markup_and_none_is_lost(monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    words = "[red]x[/red] :smile: \x1b[2J " + "long" * 20
    for block in (words, [["name", "says"], ["a", words]]):
        shown = "".join(laid_out([block], io.StringIO()).split())
        assert "[red]x[/red]:smile:\\x1b[2J" + "long" * 20 in shown


def test_verify_says_each_claim_and_ends_with_the_repairs(cli):
    shown = cli("verify utilities/lemma-10 collective/proposition").stdout
    parts = [
        "Muandet,",
        "proved   collective/proposition-1\n         A risk minimiser satisfies α and β.",
        "Bhatia et al.,",
        "What was refuted",
        "repair, proved (collective/proposition-2-repaired)",
        "repair, not run here: utilities/lemma-10-repaired",
        "4 of 4 as expected",
    ]
    places = list(map(shown.index, parts))
    assert places == sorted(places)


def test_a_short_scope_mentions_what_it_leaves_out_and_keeps_what_is_cited(script):
    mine = script("""
        x, y = variables(Real, "x y")

        @axiom("a result with a name")
        def known(x: Real) -> Formula:
            return x * x >= 0

        premises = (x > 1) & (y > 2) & (x + y < 1000) & (x - y < 1000) & (y - x < 1000) & (x != y)
        long = step("long", [x, y], implies(premises, x * x + y > 0), by=[cite(known)(x)],
                    wrong_twin=x < 0)
        short = step("short", [x], implies(x > 1, x > 0), wrong_twin=x > 0)
        claim("a/long", says="", expected="proved", by=proof(long))
        claim("a/short", says="", expected="proved", by=proof(short))
        """)
    long, short = verify(mine).claims
    cited = "citing a result with a name"
    assert long.short_scope == f"all values that meet the premises of its formula, {cited}"
    assert "x ≠ y" in long.scope
    assert short.short_scope == short.scope == "every real x with 1 < x"


def test_a_theorem_is_shown_simplified_with_a_premise_to_a_line(cli):
    shown = cli(f"verify {CLAIMS}").stdout
    assert "not (not" not in shown
    assert "\n    then for some environment i: for every profile r" in shown
    assert "\n      if k = 2·2^T\n      and for every natural i" in shown


def test_details_give_the_full_sentence_and_the_list_keeps_parts_and_trust_apart(cli, script):
    assert "there are a distribution, a class and two" in cli("verify utilities/theorem-9").stdout
    assert "all real profiles; for another part, every" in cli("verify collective/anonymity").stdout
    mine = script("""
        from axioms.lemmas import *

        @lemma
        def bound(x: Real):
            return implies(x >= 0, exp(-x) <= 1 - x + x**2 / 2)
        """)
    (trusted,) = (x for x in cli("verify", mine).stdout.splitlines() if x.startswith("Facts about"))
    assert "the mean value theorem" in trusted


def test_a_long_list_of_estimates_is_cut_short(cli):
    shown = cli("elicit -k 2 --gaps", ",".join(["1"] * 1002)).stdout
    assert "\nx1000 " in shown and "x1001" not in shown and "and 2 more items; --json" in shown


def test_check_gives_a_pipe_one_line_for_each_file(cli, checkout, monkeypatch):
    monkeypatch.setenv("COLUMNS", "48")
    shown = cli("check", checkout / "counterexamples/collective").stdout.splitlines()
    assert [each.split()[0] for each in shown] == ["accepted", "accepted"]
