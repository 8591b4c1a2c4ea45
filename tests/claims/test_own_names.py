"""A script means what it says: its own names, and the values that its functions were made with."""

import runpy
from textwrap import indent

import pytest

from axioms import InputError, rule, search, verify

WEAK = """
    @axiom("PO")
    def weak(r: Profile, f: Hypothesis, g: Hypothesis):
        better = every(Environment, lambda i: r.risk(i, f) < r.risk(i, g))
        return implies(better, r.choice(f, g).has(f))
"""
CONFLICT = """
    claim("a/b", says="", expected="checked", by=impossible("PO CI", sizes=[(1, 2)]))
"""
OWN = "where PO is your own axiom, not the library's"


def decided(path):
    return [(each.verdict, each.scope) for each in verify(path).claims]


def test_every_method_takes_the_scripts_own_and_says_so(script):
    claims = """
    claim("a/1", says="", expected="checked", by=impossible("PO CI", sizes=[(1, 2)]))
    claim("a/2", says="", expected="proved", by=impossible_from("PO CI", n=1, m=2, environments=False))
    claim("a/3", says="", expected="checked", by=possible("PO CI", sizes=[(1, 2)]))
    claim("a/4", says="", expected="refuted", by=counter_rule("PO", without=named("PO"), n=1, m=2))
    same = step("same", [], weak.statement, by=[assume("PO")], wrong_twin=named("PO").statement)
    claim("a/5", says="", expected="proved", by=proof(same, model="choose-all"))
    """  # noqa: E501
    verdicts, scopes = zip(*decided(script(WEAK + claims)), strict=True)
    assert verdicts == ("unknown", "unknown", "checked", "refuted", "proved")
    assert all(OWN in each for each in scopes)


@pytest.mark.parametrize(
    "held",
    ["from neighbour import weak", f"{WEAK}    weak = None", f"{WEAK}    theirs = named('PO')"],
    ids=["imported", "by no Python name", "beside the library's"],
)
def test_however_the_script_holds_it(script, held):
    script(WEAK, "neighbour.py")
    mine = script(f"\n    {held.strip()}{CONFLICT}")
    assert decided(mine)[0][0] == "unknown"
    assert search("PO CI", n=1, m=2, load=mine).verdict == "possible"


def test_a_neighbour_that_is_imported_whole_counts_too(script):
    script(WEAK, "neighbour.py")
    assert OWN in decided(script(f"\n    import neighbour{CONFLICT}"))[0][1]


def test_another_scripts_namesake_changes_nothing(script, tmp_path):
    script(WEAK + '    cite("collective/theorem-1")', "first.py")
    script(CONFLICT, "second.py")
    assert decided(tmp_path) == [("checked", "(n, m) = (1, 2), all real profiles")]


def test_a_name_that_the_library_lacks_can_be_quoted(script):
    renamed = (WEAK + CONFLICT + '    assume("PO"), named("PO")').replace('"PO', '"mine')
    assert decided(script(renamed.replace("impossible", "possible")))[0][0] == "checked"


def test_a_name_that_is_quoted_before_it_is_defined_is_refused(script):
    with pytest.raises(InputError, match='"PO" is quoted before the script defines its own'):
        verify(script(CONFLICT + WEAK))


def test_two_of_one_name_are_refused_only_where_it_is_quoted(script):
    both = WEAK + WEAK.replace("has(f)", "has(g)").replace("weak", "other")
    assert decided(script(both + CONFLICT.replace('"PO CI"', "[weak, other]")))[0][0] == "unknown"
    with pytest.raises(InputError, match="two different axioms are called PO"):
        verify(script(both + CONFLICT))


def test_a_program_that_calls_the_functions_has_its_own_names_too(script):
    found = runpy.run_path(script(WEAK + '    found = search("PO CI", n=1, m=2)'))["found"]
    assert found.verdict == "possible" and "PO is your own" in found.notes[0]


HOLDERS = "import types\nsettings, ks, run = {}, [0], types.SimpleNamespace()"
BELOW = "claim(f'a/{{k}}', says='', expected='checked', by=exhaustive({}, cases={}, scope=''))"


def in_a_loop(script, holds, cases="lambda: range(3)", before="", function=False):
    loop = f"for k in (1, 5):\n    {before or 'pass'}\n    {BELOW.format(holds, cases)}\n"
    loop = f"def declare():\n{indent(loop, '    ')}declare()\n" if function else loop
    return script(f"{HOLDERS}\ndef below(x): return x < k\n{loop}")


@pytest.mark.parametrize(
    "written",
    [
        {"holds": "lambda x: x < k"},
        {"holds": "lambda x: x < k", "function": True},
        {"holds": "lambda x: all(y < k for y in [x])"},
        {"holds": "lambda x: below(x)"},
        {"holds": "lambda x: x > 2", "cases": "lambda: [k]"},
        {"holds": "lambda x: x < settings['k']", "before": "settings['k'] = k"},
        {"holds": "lambda x: x < ks[0]", "before": "ks[0] = k"},
        {"holds": "lambda x: x < run.k", "before": "run.k = k"},
    ],
)
def test_a_function_that_would_see_a_later_value_is_refused(script, written):
    with pytest.raises(InputError, match=r"reads `.*k.*`, which was 1 .* is 5 "):
        verify(in_a_loop(script, **written))


@pytest.mark.parametrize(
    "strategy",
    ["st.integers().map(lambda x: x % k)", "st.composite(lambda draw: draw(st.just(k)))()"],
)
def test_so_is_a_strategy(script, strategy):
    method = f"sampled(lambda x: x < 9, given={{'x': {strategy}}}, scope='')"
    source = "import hypothesis.strategies as st\nfor k in (50, 5):\n"
    with pytest.raises(InputError, match="reads `k`"):
        verify(script(f"{source}    claim(f'a/{{k}}', says='', expected='tested', by={method})"))


def test_a_function_may_keep_a_table_of_its_own(script):
    mine = script("""
        calls = {"count": 0}
        def holds(case):
            calls["count"] += 1
            return True
        claim("a/b", says="", expected="checked", by=exhaustive(holds, cases=lambda: [1], scope=""))
        holds(0)
    """)
    assert decided(mine)[0][0] == "checked"


def test_a_value_that_is_bound_by_a_default_is_kept(script):
    found = decided(in_a_loop(script, "lambda x, k=k: x < k"))
    assert [verdict for verdict, _ in found] == ["unknown", "checked"]


def test_a_rule_that_is_made_in_a_loop_likewise(script):
    source = "for i in (0, 1): aggregation_rule(f'erm-{i}')(lambda risks%s: risks[i])"
    with pytest.raises(InputError, match="the rule erm-0 reads `i`"):
        rule("erm-0", "IR", load=script(source % ""))
    found = rule("erm-0", "is:mean", load=script(source % ", i=i"))
    assert found.axioms["is:mean"].verdict == "refuted"
