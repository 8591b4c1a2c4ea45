"""Searches about risk values, held to known theorems, to known rules and to the ordinal engine."""

import re
from random import Random

import pytest
from typesetting import plain_text

from axioms import (
    Environment,
    Formula,
    Hypothesis,
    InputError,
    Menu,
    Profile,
    Real,
    at_least_as_good,
    axiom,
    check,
    every,
    iff,
    implies,
    maximum_of,
    search,
    some,
    total,
)
from axioms.engine.answer import checked
from axioms.engine.inquiry import Inquiry
from axioms.engine.named_rules import fitting
from axioms.engine.welfare import counting, methods
from axioms.engine.welfare.counting import count_by_levels
from axioms.errors import TooLargeError
from axioms.library.names import Library
from axioms.rules.trials import small_instance
from axioms.tactics.rules.rule_prover import RuleProver

LIBRARY = Library()
ORDERING = ["alpha", "beta", "IIH"]
FAIR = "anonymity strong-pareto pareto-indifference"
UNIT, LEVEL = "unit-comparability", "level-comparability"


def ask(*axioms, without=(), n=2, m=3, domain="reals", menus="all", given=ORDERING):
    return LIBRARY.question([*given, *axioms], without, n, m, domain, menus)


def decided(question):
    return methods.by_risk_vectors(Inquiry(question, "glucose"))


def refuted(question):
    return methods._refuted(question) is not None


# The manual's table has the others.
KNOWN_IMPOSSIBLE = [
    (f"ratio-invariance {FAIR}", "is:nash", "positive"),
    (f"hammond-equity {FAIR}", "is:leximax", "reals"),
    (f"{LEVEL} {UNIT} PO CI pareto-indifference", "", "positive"),
    (f"{LEVEL} separability {FAIR}", "is:leximax is:leximin", "reals"),
]


@pytest.mark.parametrize(("axioms", "without", "domain"), KNOWN_IMPOSSIBLE)
@pytest.mark.slow
def test_the_classical_theorems_are_found(axioms, without, domain):
    assert (
        checked(decided(ask(axioms, without=without, domain=domain)), None).checked_by == "kernel"
    )


@pytest.mark.parametrize(
    ("axioms", "without", "expected"),
    [
        (f"{UNIT} anonymity strong-pareto", "is:mean", "mean-then-fixed-order"),
        # On the grid {0, 1, 2} these three are the only such rules.
        (FAIR, "is:mean is:leximax is:leximin", "ordered"),
    ],
)
def test_a_rule_is_found_that_can_be_named(axioms, without, expected):
    question = ask(axioms, without=without)
    assert decided(question).rule.name == expected
    assert fitting(LIBRARY.rule(expected), question).checked_by == "kernel"


@axiom("anything")
def by_differences(r: Profile, s: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
    def gap(profile, i):
        return profile.risk(i, f) - profile.risk(i, g)

    alike = some(Real, lambda c: (c > 0) & every(Environment, lambda i: c * gap(r, i) == gap(s, i)))
    return implies(alike & at_least_as_good(r, f, g), at_least_as_good(s, f, g))


@axiom("level-comparability")
def common_shift(r: Profile, s: Profile, a: Real, H: Menu) -> Formula:
    """A class of our own, under a misleading name."""
    shifted = every(
        Environment, lambda i: every(Hypothesis, lambda h: s.risk(i, h) == r.risk(i, h) + a)
    )
    return implies(shifted, r.choice(H) == s.choice(H))


@axiom("mine")
def by_totals(r: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
    lead = total(Environment, lambda i: r.risk(i, g) - r.risk(i, f))
    return iff(r.choice(f, g).has(f), lead >= 0)


@pytest.mark.slow
def test_each_command_in_the_manuals_table(checkout, cli):
    page = (checkout / "docs/welfare.md").read_text(encoding="utf-8")
    commands = re.findall(r"`([^`]+ --expect \w+)` \|", page)
    assert len(commands) == 10
    for each in commands:
        done = cli(f"search alpha beta IIH {each} --json")
        assert (done.returncode, done.json["checked_by"]) == (0, "kernel"), each


@pytest.mark.slow
def test_the_map_of_comparability_and_fairness(cli):
    mapped = "unit-comparability level-comparability hammond-equity pigou-dalton anonymity"
    done = cli(
        f"atlas {mapped} strong-pareto separability CI --json --given",
        "alpha,beta,IIH,pareto-indifference",
    )
    (size,) = done.json["sizes"]
    assert sorted(map(" ".join, size["minimal_impossible"])) == [
        "unit-comparability hammond-equity strong-pareto",
        "unit-comparability level-comparability anonymity strong-pareto",
        "unit-comparability level-comparability strong-pareto CI",
        "unit-comparability pigou-dalton",
    ]
    assert size["checked_by"] == ["kernel"] * 4 and size["unknown"] == []
    assert sorted(size["rules"]) == ["choose-all", "leximax", "mean", "serial"]


def test_only_the_formulas_count():
    assert refuted(ask(by_differences, FAIR, without=by_totals))
    assert refuted(ask(by_differences, "neutrality anonymity strong-pareto", without=by_totals))
    assert not refuted(ask(common_shift, FAIR, without=by_totals))
    assert count_by_levels(ask(common_shift, FAIR)) is None


def test_a_missing_premise_is_not_assumed():
    for given in (["alpha", "beta"], ["alpha", "IIH"]):
        assert decided(ask(f"{UNIT} pigou-dalton", given=given)) is None
    for setting in ({"m": 2}, {"domain": "tie-free"}, {"domain": "grid:0,1,2"}):
        assert decided(ask(f"{UNIT} pigou-dalton", **setting)) is None


@pytest.mark.slow
def test_ratios_suit_positive_risks_only():
    # (−1, 2) ~ (1, −2) ~ (−2, 1), by rescaling (−1, 1) ~ (1, −1) and by anonymity.
    assert refuted(ask(f"ratio-invariance {FAIR}"))
    assert decided(ask(f"ratio-invariance {FAIR}", domain="positive")).rule.name == "nash"


def test_a_cycle_has_a_certificate_and_reads_as_a_chain(tmp_path):
    path = tmp_path / "cycle.json"
    axioms = [*ORDERING, UNIT, "pigou-dalton"]
    found = search(axioms, explain=True, certificate=path)
    assert found.verdict == "impossible"
    assert check(path).exit_code == 0
    chain = re.findall(r"[fgh]\(.*?\)", found.proof.steps[-1].text)
    assert len(chain) > 2 and chain[0] == chain[-1]


def test_a_characterisation_is_explained_and_has_no_certificate():
    found = decided(ask(f"{UNIT} {FAIR}", without="is:mean"))
    assert "If x1 + x2 = y1 + y2, then x ≿ y" in plain_text(found.refutation.proof.blocks())
    assert "welfarism" in {each.name for each in found.theorems[0].facts}
    with pytest.raises(InputError, match="kernel steps"):
        found.refutation.certificate  # noqa: B018


def test_levels_leave_two_rules_for_two_environments(monkeypatch):
    assert count_by_levels(ask(f"{LEVEL} {FAIR}")) == 2
    assert count_by_levels(ask(f"{LEVEL} {FAIR} pigou-dalton")) == 1
    monkeypatch.setattr(counting, "MOST_RULES", 1)
    with pytest.raises(TooLargeError, match="limit of 1"):
        count_by_levels(ask(f"{LEVEL} {FAIR}"))


@pytest.mark.slow
def test_the_count_agrees_with_the_ordinal_engine():
    ordinal = search([*ORDERING, "IR strong-pareto pareto-indifference"], count=True).count
    assert count_by_levels(ask(f"{LEVEL} {UNIT} strong-pareto pareto-indifference")) == ordinal > 1


def test_unknown_says_what_was_tried(monkeypatch):
    monkeypatch.setattr(methods, "SECONDS_TO_REFUTE", 0.01)
    monkeypatch.setattr(methods, "SECONDS_FOR_A_RULE", 0.01)
    inquiry = Inquiry(ask(f"{UNIT} {FAIR}", without="is:mean", n=3), "glucose")
    assert methods.by_risk_vectors(inquiry) is None
    assert [x.split()[0] for x in inquiry.tried if "gave up" in x] == ["chains", "the"]


POOL = [
    *(UNIT, LEVEL, "full-comparability", "translation-invariance", "ratio-invariance", "PO", "CI"),
    *("hammond-equity", "pigou-dalton", "weak-pigou-dalton", "minimal-equity", "separability"),
    *("anonymity", "strong-pareto", "pareto-indifference", "neutrality", "single-valued"),
    *("no-veto", "is:mean", "is:leximax", "is:leximin"),
]
RULES = ["mean", "leximax", "leximin", "serial", "worst-case", "ordered", "mean:weights=2,1"]
RULES += ["mean-then-fixed-order", "leximax-then-fixed-order", "choose-all"]


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(x, marks=pytest.mark.slow) for x in (2, 3, 6, 7, 8, 9))]
)
def test_what_a_known_rule_does_is_never_impossible(seed):
    random, rule = Random(seed), LIBRARY.rule(RULES[seed])
    domain = "positive" if seed % 3 == 2 else "reals"
    setting = ask(domain=domain).setting
    names = random.sample(POOL, 12)
    met = [x for x in names if RuleProver(rule, setting, small_instance).meets(LIBRARY.axiom(x))]
    unmet = [x for x in names if x not in met]
    assert not refuted(ask(*met, without=unmet, domain=domain))


def lower_wins(name, score):
    @axiom(name)
    def follows(r: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
        return implies(score(r, f) < score(r, g), r.choice(f, g) == {f})

    return follows


def summed(r, f):
    return total(Environment, lambda i: r.risk(i, f))


def worst(r, f):
    return maximum_of(Environment, lambda i: r.risk(i, f))


@pytest.mark.parametrize(
    ("score", "verdict"),
    [
        (lambda r, f: summed(r, f) - worst(r, f), "impossible"),
        # A small share of the worst risk counts too, which only wide gaps show.
        (lambda r, f: 9 * summed(r, f) - 8 * worst(r, f), "possible"),
    ],
)
def test_an_example_goes_by_order_types_just_if_its_condition_does(score, verdict):
    """Roberts: some rank dictates. Of two risks, the sum less the worst is the best."""
    ranks = [lower_wins("worst", worst), lower_wins("other", score)]
    axioms = LIBRARY.each_axiom([*ORDERING, LEVEL, "anonymity PO pareto-indifference"])
    assert search(axioms, without=ranks).verdict == verdict
