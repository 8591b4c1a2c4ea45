"""An explanation is read here as a person would read it: from its words and its profiles alone."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import permutations

import pytest
import wordings
from typesetting import needs_latex, plain_text, typeset

from axioms import Environment, Hypothesis, Profile, axiom, count_of, every, implies, search, some
from axioms.engine.explanation.argument import formula, ranking, unmarked
from axioms.export.latex_arguments import sentence
from axioms.library.names import Library
from axioms.library.voting import winners

SIX = "alpha beta PO IIH IR CI"
TIE_FREE = {"domain": "tie-free"}
QUESTIONS = {
    "Arrow": (SIX, {}),
    "Sen": ("acyclicity PO minimal-liberalism", TIE_FREE),
    "Gibbard and Satterthwaite": (
        "ordinality resolute onto strategy-proofness non-dictatorship",
        TIE_FREE,
    ),
    "Fishburn": ("ordinality anonymity neutrality condorcet fishburn", {"n": 3}),
    "Brandt, Saile and Stricker": ("margin-based efficient kelly-strategy-proofness", {"n": 3}),
    "Hansson": ("transitivity IIH ordinality anonymity neutrality non-null", {}),
    "reinforcement": ("ordinality anonymity condorcet reinforcement", {"n": 8, **TIE_FREE}),
}
NUMBERS = r"\d+(?:(?:, | and )\d+)*"


@cache
def proof_of(name):
    axioms, setting = QUESTIONS[name]
    found = search(axioms, explain=True, check_seconds=0, load=wordings.__file__, **setting)
    assert found.proof, found.notes
    return found.proof


def numbers(text):
    return [int(each) for each in re.findall(r"\d+", text)]


def sentences(proof):
    """Each step and line, with a line about several pairs of profiles written out for each."""
    for step in proof.steps:
        for line in step.text.split("\n"):
            if not (listing := re.match(r"[Ff]or \(p, q(?:, i)?\) = (.*) in turn: (.*)", line)):
                yield step, line
                continue
            for values in map(numbers, re.findall(r"\((.*?)\)", listing[1])):
                said = listing[2]
                for name, value in zip(
                    ["profile p", "profile q", "environment i"], values, strict=False
                ):
                    said = re.sub(rf"{name}\b", f"{name[:-1]}{value}", said)
                yield step, said


def places(citation, step):
    """The cases and steps that it names."""
    found = {("step", step.number)} if "above" in citation else set()
    for kind, first, last in re.findall(r"(case|step)s? (\d+)(?:–(\d+))?", citation):
        found |= {(kind, k) for k in range(int(first), int(last or first) + 1)}
    return found


def uncited(proof):
    """The facts about winners that are cited, and not stated where the citation says."""
    stated, missing, count = {}, [], 0
    for step, line in sentences(proof):
        for heading in step.cases:
            if supposed := re.match(r"Case (\d+): suppose that at profile (\d+), (.*)", heading):
                fact = re.sub(r".*so that with (case|step) \d+ ", "", supposed[3])
                stated.setdefault((int(supposed[2]), fact), set()).add(("case", int(supposed[1])))
        cited = re.findall(r"[Aa]t profile (\d+), ([^.;(]*?) \(((?:case|step|above)[^)]*)\)", line)
        for profile, fact, citation in cited:
            count += 1
            if not stated.get((int(profile), fact), set()) & places(citation, step):
                missing.append(line)
        fact, rest = "((?:(?! So | so ).)*?)", r"(?: \(with [^)]*\))?(?:, or else .*)?\.$"
        last = rf"(?:^|[Ss]o )[Aa]t profiles? ({NUMBERS}), {fact}{rest}"
        if concluded := re.search(last, line):
            for profile in numbers(concluded[1]):
                stated.setdefault((profile, concluded[2]), set()).add(("step", step.number))
    assert count
    return missing


@pytest.mark.parametrize("name", [*list(QUESTIONS)[2:5], "reinforcement"])
@pytest.mark.slow
def test_each_cited_fact_is_stated_where_it_says(name):
    assert uncited(proof_of(name)) == []


def test_a_wrong_citation_would_be_found():
    proof = proof_of("Fishburn")
    wrong = [
        replace(x, lines=tuple(y.replace("(step 1)", "(step 2)") for y in x.lines))
        for x in proof.steps
    ]
    assert uncited(replace(proof, steps=tuple(wrong)))


def test_a_fact_on_a_pair_is_carried_only_between_profiles_with_its_signs():
    proof, count = proof_of("Arrow"), 0
    for _, line in sentences(proof):
        here = re.match(rf"[Aa]t profiles? ({NUMBERS}), ", line)
        for f, g, source in re.findall(
            r"(\w) [≻≿] (\w) \((?:step \d+|above), at profile (\d+)\)", line
        ):
            first, second = map("fgh".index, (f, g))
            signs = {
                tuple(
                    (x[first] > x[second]) - (x[first] < x[second]) for x in proof.profiles[k - 1]
                )
                for k in [int(source), *numbers(here[1])]
            }
            count += 1
            assert len(signs) == 1, line
    assert count


def test_whoever_would_gain_is_the_only_one_to_change():
    proof, count = proof_of("Gibbard and Satterthwaite"), 0
    profiles = f"profiles? ({NUMBERS})"
    gain = rf"environment (\d) would gain at {profiles} by reporting as in {profiles}"
    for _, line in sentences(proof):
        for who, honest, lying in re.findall(gain, line):
            for first, second in ((x, y) for x in numbers(honest) for y in numbers(lying)):
                rows = zip(proof.profiles[first - 1], proof.profiles[second - 1], strict=True)
                assert [i for i, (x, y) in enumerate(rows, 1) if x != y] == [int(who)]
                count += 1
    assert count > 30


@pytest.mark.parametrize("name", ["Fishburn", "Brandt, Saile and Stricker"])
def test_an_anonymous_environment_is_named_by_its_ranking(name):
    proof, count = proof_of(name), 0
    gain = r"t with (.*?) would gain at profile (\d+) by reporting (.*?), as in profile (\d+)"
    for _, line in sentences(proof):
        for true, honest, false, lying in re.findall(gain, line):
            before, after = (
                Counter(ranking(x, "fgh") for x in proof.profiles[int(k) - 1])
                for k in (honest, lying)
            )
            assert (before - after, after - before) == ({true: 1}, {false: 1})
            count += 1
    assert count


def test_no_one_is_said_to_gain_by_an_axiom_that_is_not_about_that():
    axioms = "ordinality resolute onto monotonicity non-dictatorship"
    steps = search(axioms, explain=True, **TIE_FREE).proof.steps
    text = " ".join(each.text for each in steps if each.axiom == "monotonicity")
    assert text and "would gain" not in text and not re.search(r"[fgh] swapped", text)


def test_each_renaming_is_spelled_out_and_is_the_axioms_own():
    proof, kinds = proof_of("Hansson"), set()
    for step, line in sentences(proof):
        renamed = (
            r"profiles? (\d+) is profile (\d+) with (environments 1 and 2|(\w) and (\w)) swapped"
        )
        for image, source, _, f, g in re.findall(renamed, line):
            risks, swap = proof.profiles[int(source) - 1], {f: g, g: f}
            order = ["fgh".index(swap.get(each, each)) for each in "fgh"]
            expected = tuple(tuple(row[h] for h in order) for row in risks) if f else risks[::-1]
            assert proof.profiles[int(image) - 1] == expected
            kinds.add((step.axiom, bool(f)))
    assert kinds == {("anonymity", False), ("neutrality", True)}


def test_a_profile_that_a_renaming_keeps_says_so():
    text = plain_text(proof_of("Fishburn").blocks())
    assert re.search(r"Nothing changes in profile \d+ with \w and \w swapped", text)
    assert "the winners are {" in text and "∈" not in text


def test_what_is_shown_without_one_axiom_is_true_of_a_rule_with_the_others():
    """Maximin has all of them but reinforcement, which the first step does not use."""
    proof, rule = proof_of("reinforcement"), Library().rule("maximin")
    assert proof.steps[0].axiom == "condorcet" and len(proof.steps[0].facts) > 3
    for profile, fact in proof.steps[0].facts:
        (winner,) = rule.choose(proof.profiles[profile - 1], frozenset(range(3)))
        assert fact == f"the winners are {formula('{' + 'fgh'[winner] + '}')}"


def test_parts_of_an_electorate_make_up_the_whole():
    proof = proof_of("reinforcement")
    joined = re.findall(
        r"profile (\d+) is profile (\d+) and profile (\d+) together", plain_text(proof.blocks())
    )
    assert len(joined) > 3 and len(proof.profiles) <= 14
    for whole, *parts in ([Counter(proof.profiles[int(k) - 1]) for k in x] for x in joined):
        assert whole == sum(parts, Counter())


def test_an_environment_that_joins_or_leaves_is_named():
    @axiom("no-one-is-needed")
    def unneeded(r: Profile, i: Environment):
        return winners(r) == winners(r.without(i))

    proof = search([unneeded, "majority"], explain=True, m=2, **TIE_FREE).proof
    changes = r"profile (\d+) is profile (\d+) after environment (\d) (joins|leaves)"
    found = re.findall(changes, plain_text(proof.blocks()))
    assert {each[2] for each in found} == {"1", "2"}
    for after, before, who, verb in found:
        part, whole = (
            proof.profiles[int(k) - 1] for k in (before, after)[:: 1 if verb == "joins" else -1]
        )
        assert part == tuple(row for i, row in enumerate(whole, 1) if i != int(who))


@pytest.mark.parametrize(("domain", "most"), [("reals", 15), ("tie-free", 8)])
def test_arrows_theorem_is_one_case_and_its_mirror_image(cli, domain, most):
    proof = cli(f"search {SIX} --explain --json --domain", domain).json["proof"]
    steps = proof["steps"]
    assert len(proof["profiles"]) <= most
    assert [each["axiom"] for each in steps] == ["PO", "alpha and beta", "CI", "case 1", "symmetry"]
    assert list(steps[0]) == ["number", "cases", "axiom", "profiles", "text"]
    endings = [
        re.search(r"environment (\d) dictates, against CI", x["text"])[1] for x in steps[2::2]
    ]
    assert sorted(endings) == ["1", "2"]


def test_each_pareto_step_is_true_of_its_profile():
    proof = proof_of("Arrow")
    inferences = re.findall(r"At profile (\d+), (.) ≻ (.)", proof.steps[0].text)
    assert sorted(each[1:] for each in inferences) == list(permutations("fgh", 2))
    for place, *pair in inferences:
        better, worse = map("fgh".index, pair)
        assert all(row[better] < row[worse] for row in proof.profiles[int(place) - 1])


def test_the_stored_explanation_of_theorem_1_is_current(cli, checkout, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    stored = (checkout / "certificates/theorem-1.txt").read_text(encoding="utf-8")
    assert cli(f"search {SIX} --explain").stdout == stored


def test_each_alternative_is_stated_once_under_a_name():
    proof = proof_of("Sen")
    text, legend = (
        " ".join(x.text for x in proof.steps),
        plain_text(proof.blocks()).split("profile")[0],
    )
    assert set(re.findall(r"C\d+", text)) == set(re.findall(r"^Condition (C\d+) is", legend, re.M))
    assert "(f ≻ g whenever environment 1 has f ≻ g) and (g ≻ f whenever" in legend


@axiom("just-noticeable")
def just_noticeable(r: Profile, f: Hypothesis, g: Hypothesis):
    gaps = [every(Environment, lambda i, k=k: r.risk(i, g) - r.risk(i, f) >= k) for k in (-1, 2)]
    return implies(gaps[0], r.choice(f, g).has(f)) & implies(gaps[1], r.choice(f, g) == {f})


@axiom("someone-stays")
def someone_stays(r: Profile, i: Environment):
    return some(winners(r), winners(r.without(i)).has)


def test_an_argument_that_needs_the_sizes_of_gaps_shows_them():
    proof = search([just_noticeable, "transitivity"], n=1, explain=True).proof
    assert sorted(proof.profiles[0][0]) == [0, 1, 2]
    assert re.search(r"^1 +\(\d, \d, \d\)$", plain_text(proof.blocks()), re.M)


def test_a_fact_that_needs_risks_is_stated_at_a_profile_that_has_them():
    proof = search([just_noticeable, "IIH", "IR"], n=1, explain=True).proof
    first, last = proof.steps[0].lines[0], proof.steps[-1].lines[-1]
    gaps = []
    for line in map(unmarked, (first, last)):
        place, *pair = re.match(r"[Aa]t profile (\d+), (\w) . (\w)", line).groups()
        ours, theirs = (proof.profiles[int(place) - 1][0]["fgh".index(h)] for h in pair)
        gaps.append(abs(ours - theirs))
    assert sorted(gaps) == [1, 2]


def test_an_axiom_gets_no_credit_for_a_single_winner_or_a_gain_that_it_does_not_speak_of():
    proof = search([someone_stays, "resolute", "majority"], explain=True, **TIE_FREE).proof
    text = plain_text(proof.blocks())
    assert re.findall(r"By (.*?), there is just one", text) == ["resolute"]
    assert "after environment" in text and "would gain" not in text


def test_an_axiom_that_conflicts_with_itself_says_how():
    @axiom("two-thirds")
    def two_thirds(r: Profile, f: Hypothesis, g: Hypothesis):
        beaten = count_of(Environment, lambda i: r.risk(i, f) < r.risk(i, g)) >= 2
        return implies(beaten, ~winners(r).has(g))

    text = " ".join(plain_text(search([two_thirds], n=3, explain=True).proof.blocks()).split())
    assert re.search(r"are \{(\w)\} \(above\), against two-thirds, by which \1 does not win", text)


def test_risks_are_numbers_where_more_than_their_order_matters():
    found = search("single-valued pareto-indifference", domain="grid:2,5", n=1, m=2, explain=True)
    assert re.search(r"^1 +\((2, 2|5, 5)\)$", plain_text(found.proof.blocks()), re.M)


@pytest.mark.slow
def test_the_no_show_paradox_takes_two_pages():
    axioms = "ordinality anonymity condorcet resolute participation"
    proof = search(axioms, n=12, m=4, explain=True, check_seconds=0, **TIE_FREE).proof
    text = plain_text(proof.blocks())
    assert len(text.split("\n")) <= 100 and uncited(proof) == []
    leaving = re.findall(r"with (h.*?) would gain by leaving profile (\d+) for profile (\d+)", text)
    assert len(leaving) > 15
    for who, *profiles in leaving:
        whole, part = (
            Counter(ranking(x, proof.hypotheses) for x in proof.profiles[int(k) - 1])
            for k in profiles
        )
        assert whole == part + Counter([who])


def test_a_formula_is_set_in_math_mode_and_the_rest_stays_text():
    said = sentence(f"by $x_1, {formula('h1 ≻ h2 ≁ r_1(f)')} or {formula('{f, g} if #')}.")
    assert said == (
        r"by \$x\_1, $h_{1} \succ  h_{2} \not\sim  r_{1}(f)$ or $\{f, g\} \mbox{ if } \mbox{\#}$."
    )


@needs_latex
def test_latex_sets_the_same_proof(tmp_path):
    axioms, setting = QUESTIONS["reinforcement"]
    found = search(axioms, latex=tmp_path / "a.tex", explain=True, check_seconds=0, **setting)
    fragment = (tmp_path / "a.tex").read_text(encoding="utf-8")
    assert r"the winners are $\{f\}$" in fragment and r"\shortstack[r]{$f$\\$\succ  g$" in fragment
    page = typeset(fragment, tmp_path)
    assert all(f"Step {each.number}, by {each.axiom}:" in page for each in found.proof.steps)


def test_the_page_draws_each_profile_and_each_link(cli, script, tmp_path):
    source = """
    @axiom("<b>lies</b>")
    def lies() -> Formula:
        '''<script>alert(1)</script>'''
        return named("strategy-proofness").statement
    """
    axioms = "ordinality resolute onto <b>lies</b> non-dictatorship --domain tie-free"
    done = cli(f"search {axioms} --html page.html --explain --json --load", script(source))
    page, proof = (tmp_path / "page.html").read_text(encoding="utf-8"), done.json["proof"]
    assert len(re.findall(r'id="profile-\d+"', page)) == len(proof["profiles"])
    assert len(re.findall(r"<title>From profile \d+ to profile \d+: &lt;b&gt;lies", page)) > 30
    targets = set(re.findall(r'href="#(.*?)"', page))
    assert targets and targets <= set(re.findall(r'id="(.*?)"', page))
    assert not re.search("<script|<b>lies|src=|[\x00-\x08]", page)


def test_a_possibility_has_a_page_with_its_rule(cli, tmp_path):
    assert cli("search PO CI --html page.html").returncode == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "The rule: " in page and "<svg" not in page


def test_a_contradiction_at_one_profile_shows_it_and_the_axiom_that_fixes_the_size():
    found = search("anonymity neutrality resolute", n=3, explain=True, **TIE_FREE)
    text = plain_text(found.proof.blocks())
    assert len(found.proof.profiles) == 1 and "By resolute, there is just one" in text
    assert re.search("at profile 1, no choice will do, as nothing changes .* renamed", text)


def test_an_example_of_several_facts_is_supposed_whole():
    found = search("alpha beta", without="transitivity", domain="grid:0,1", n=1, explain=True)
    assert found.proof.steps[0].cases[0].startswith("Case 1: suppose that the example is [at")


def test_a_renaming_is_spelled_out_on_a_domain_that_renamings_leave():
    axioms = "strategy-proofness resolute anonymity neutrality"
    proof = search(axioms, domain="single-peaked", explain=True).proof
    lines = [line for step, line in sentences(proof) if step.axiom == "neutrality"]
    assert lines and all("swapped" in each for each in lines)
