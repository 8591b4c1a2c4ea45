"""HTML pages in a real browser, JUnit, Markdown and Jupyter."""

import json
import os
import pickle
import re
import shutil
import subprocess
from fractions import Fraction
from html import unescape
from xml.etree import ElementTree

import pytest

import axioms
from axioms.display import escaped
from axioms.oracles import noiseless_oracle
from axioms.reports import oracle_pictures

NAME = '<img/src=x/onerror="document.title=1">&amp;*[a](b)|</title></svg>'
CLAIMS = f"""
    @axiom({NAME!r})
    def small(k: Natural) -> Formula:
        return k < 3
    @axiom({NAME + "2"!r})
    def tied(r: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
        return r.choice(f, g).has(f)
    (x,) = variables(Real, "x")
    squares = step({NAME!r}, [x], x * x >= 0, wrong_twin=x * x > 0)
    claim("mine/false", says={NAME!r}, expected="refuted", by=counterexample(small),
          repairs="mine/true")
    claim("mine/true", says="\\x01", note={NAME!r}, expected="proved", by=proof(squares))
    claim("mine/wrong", says="Wrong.", expected="checked", by=proof(squares))
"""
# Run in a frame around the page, which itself allows no script.
PROBE = """<iframe src="page.html" style="width: {}px" onload="
  const page = this.contentDocument, root = page.documentElement;
  page.querySelectorAll('details').forEach(each => each.open = true);
  document.body.textContent = JSON.stringify({{
    text: root.textContent, foreign: page.querySelectorAll('img, script, link, [src]').length,
    pictures: [...page.querySelectorAll('svg')].filter(each => each.getBBox().width > 0).length,
    broken: [...page.links].filter(each => !page.getElementById(each.hash.slice(1))).length,
    overflows: root.scrollWidth > root.clientWidth}})"></iframe>"""


@pytest.fixture
def browse(tmp_path):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")

    def seen(width=1100):
        (tmp_path / "probe.html").write_text(PROBE.format(width))
        flags = """headless disable-gpu disable-quic no-first-run disable-background-networking
        disable-component-update disable-sync allow-file-access-from-files dump-dom"""
        flags += f" user-data-dir={tmp_path / 'profile'}" + " no-sandbox" * (os.geteuid() == 0)
        command = [chromium, *(f"--{x}" for x in flags.split()), (tmp_path / "probe.html").as_uri()]
        dom = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
        found = json.loads(unescape(re.search("<body>(.*)</body>", dom, re.S)[1]))
        assert (found["foreign"], found["broken"], found["overflows"]) == (0, 0, False)
        return found

    return seen


@pytest.mark.slow
def test_the_verify_page(script, tmp_path, browse):
    axioms.verify([script(CLAIMS), "utilities/lemma-10"], html=tmp_path / "page.html")
    page = browse(width=400)
    # A statement in the list and in full, a note, and the graph of each of two proofs.
    assert page["text"].count(NAME) == 5 and "expected checked" in page["text"]
    assert "Repair: mine/true" in page["text"] and "It is false at k = 3" in page["text"]
    assert page["pictures"] == 4  # two of oracles, and two of proofs


@pytest.mark.slow
def test_the_atlas_page(script, tmp_path, browse):
    axioms.atlas(["PO", NAME + "2"], load=script(CLAIMS), html=tmp_path / "page.html")
    text = browse()["text"]
    assert NAME in text and "1 minimal impossible, 2 maximal possible" in text


@pytest.mark.slow
def test_the_audit_page(tmp_path, browse):
    scores = {NAME: {NAME: 9, "b": 1}, **{f"m{k}": {NAME: k % 7, "b": k % 5} for k in range(30)}}
    axioms.audit(scores, higher_is_better=True, html=tmp_path / "page.html")
    page = browse()
    assert NAME in page["text"] and page["pictures"] == 1 and "Only 20 models" in page["text"]


def test_the_bars_are_what_a_real_oracle_cannot_tell_apart():
    bars = ElementTree.fromstring(oracle_pictures.ratios_picture()).findall("{*}rect[@x]")
    for k in range(1, 11):
        ratios = [Fraction(step, 211) for step in range(1, 211)]
        queries = [{0: a, 1: -b} for a in range(k + 1) for b in range(k + 1 - a)]
        answers = {tuple(map(noiseless_oracle([1, x], k=k), queries)) for x in ratios}
        assert len(answers) == sum(x.get("y") == str(oracle_pictures.ROW * k - 16) for x in bars)


def test_the_readme_picture_is_current(checkout):
    assert (checkout / "docs/ratios.svg").read_text() == oracle_pictures.ratios_picture() + "\n"


def test_markdown_keeps_text_as_text():
    assert escaped("<b>*a*</b> | [x](y) $1$") == r"\<b>\*a\*\</b> \| \[x\](y) \$1\$"
    assert [escaped(x) for x in ("# a", "- a", "1. a", "a\nb")] == [
        r"\# a",
        r"\- a",
        r"1\. a",
        "a b",
    ]


def test_junit_tells_failures_from_open_claims(cli, script, tmp_path):
    dying = "exhaustive(__import__('os')._exit, cases=lambda: [0], scope='')"
    script(CLAIMS + f"    claim('mine/z', says='', expected='checked', by={dying})")
    assert cli("verify mine.py --junit out.xml").returncode == 1
    suite = ElementTree.parse(tmp_path / "out.xml").find("testsuite")
    assert [suite.get(each) for each in ("tests", "failures", "errors")] == ["4", "1", "1"]
    assert suite.find("*[failure]").get("name") == "wrong"


def test_results_display_as_tables_in_jupyter_and_pickle(checkout):
    results = [
        axioms.verify("collective/proposition-1"),
        axioms.search("alpha beta PO IIH IR CI", domain="tie-free", explain=True),
        axioms.check(checkout / "tests/samples/format-1-possibility.json"),
        axioms.atlas("PO"),
        axioms.rule("erm", "PO"),
        axioms.audit({NAME: {"a": 1, "b": 2}, "m": {"a": 0, "b": 1}}, higher_is_better=True),
        axioms.elicit(k=4, gaps="1,1/2"),
        axioms.catalogue(),
    ]
    for each in results:
        assert ElementTree.fromstring(each._repr_html_()).findall("table/tbody/tr")
        assert pickle.loads(pickle.dumps(each))._repr_html_() == each._repr_html_()
    assert "<img" not in results[5]._repr_html_()


def test_a_huge_count_displays():
    result = axioms.search("PO", n=3, domain="grid:0,1,2", count=True)
    digits = str(result.count)
    assert len(digits) > 4300 and int(digits[-9:]) == result.count % 10**9
    assert digits in result._repr_html_() and digits in repr(result)
