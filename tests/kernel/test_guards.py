"""What a tactic, or a file, cannot get past the kernel."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from formulas import random_closed_axiom

from axioms import (
    Axiom,
    Coalition,
    Environment,
    Formula,
    Hypotheses,
    Hypothesis,
    Integer,
    Profile,
    Real,
    assume,
    axiom,
    every,
    implies,
    named,
    rule,
    search,
    some,
    step,
    variables,
    where,
)
from axioms.errors import InputError, RejectedError
from axioms.findings import Finding, Verdict
from axioms.kernel.at_size import AtSize, written_out
from axioms.kernel.facts import Identity, Instantiation, Obligation, Step, Tautology
from axioms.kernel.impossibility import ImpossibleAt, ImpossibleFrom, counted
from axioms.kernel.obligations import countermodel, denial, follows, query
from axioms.kernel.proving import check
from axioms.kernel.rule_meets import ByDefinition, RuleMeets, Unfolding, Witnessed
from axioms.kernel.sorts import require_well_sorted
from axioms.kernel.theorem import Theorem
from axioms.kernel.translation import ATOMS
from axioms.language.functions import TRUSTED_FACTS
from axioms.language.question import SignedAxiom
from axioms.language.symbols import SYMBOLS
from axioms.language.tree import (
    FALSE,
    FINITE,
    MEMBERS,
    TRUE,
    Node,
    Symbol,
    constant,
    formula,
    variable,
)
from axioms.language.words import words
from axioms.library.names import Library
from axioms.model.setting import Setting
from axioms.solvers.smt import quickly_refuted
from axioms.tactics.by_hand import cite

(x,), (k,), (r,) = variables(Real, "x"), variables(Integer, "k"), variables(Profile, "r")
HALF = constant(Fraction(1, 2), "real")


def question(names, n=2, m=2):
    return Library().question(names, (), n, m, "reals", "all")


def absurd(*by):
    return Step("absurd", (), FALSE, by, None)


def test_only_the_kernel_makes_a_theorem():
    theorem = check(step("squares", [x], x * x >= 0))
    for forge in (
        lambda: Theorem(theorem.facts, None, ()),
        lambda: replace(theorem, facts=()),
        lambda: type("Mine", (Theorem,), {}),
        lambda: Finding(Verdict.PROVED, "everything"),
    ):
        with pytest.raises(TypeError):
            forge()
    with pytest.raises(AttributeError):
        theorem.facts = ()


def test_an_instance_is_of_a_for_all_and_of_its_sort():
    whole = step("no integer is a half", [k], 2 * k != 1)
    exists = step("some number is positive", [], some(Real, lambda y: y > 0))
    disguised = Node("add", "integer", [HALF, constant(0, "integer")])
    for general, term in [
        (whole, HALF),
        (whole, disguised),
        (whole, constant(HALF.value, "integer")),
        (exists, constant(0, "real")),
    ]:
        with pytest.raises(RejectedError, match=r"no variable of its kind|ill formed"):
            check(absurd(Instantiation(general, (term,))))
    with pytest.raises(RejectedError):
        check(absurd(Tautology(FALSE, (HALF,))))


def test_the_empty_set_is_no_menu():
    empty = Instantiation(assume("conclusiveness"), (r.node, Node("set", "menu")))
    with pytest.raises(RejectedError, match="does not follow"):
        check(absurd(empty))


def test_a_definition_may_not_hide_a_variable():
    i, h = (Node("variable", each, (), Symbol(each)) for each in ("environment", "hypothesis"))
    hiding = Node("apply", "profile", (), Symbol("hiding", (i, h), x.node))
    said = formula("equal", Node("risk", "real", [hiding, i, h]), x.node)
    with pytest.raises(RejectedError, match="ill formed"):
        check(Step("every risk is every number", (i, h, x.node), said, (), None))


def test_what_users_can_write_is_well_sorted():
    random = Random(0)
    require_well_sorted((random_closed_axiom(random).formula for _ in range(200)), None)


def test_a_size_is_relied_on_only_where_the_theorem_has_it():
    at_most_two = Axiom(
        "few", every(Hypothesis, lambda f, g, h: (f == g) | (g == h) | (f == h)).node
    )
    proof = absurd(AtSize(assume(at_most_two), 2, 3))
    assert check(proof, ImpossibleAt(question([at_most_two], m=3))).scope.startswith("n = 2, m = 3")
    for proposition in (
        None,
        ImpossibleAt(question([at_most_two])),
        ImpossibleFrom(question([at_most_two], m=3), True, False),
    ):
        with pytest.raises(RejectedError, match="another size"):
            check(proof, proposition)
    two = formula("not", formula("equal", constant(0, "hypothesis"), constant(1, "hypothesis")))
    for proposition in (None, ImpossibleAt(question("PO", m=1))):
        with pytest.raises(RejectedError, match="ill formed"):
            check(Step("there are two", (), two, (), None), proposition)


def test_a_proof_assumes_and_cites_only_what_its_proposition_allows():
    false, asked = Axiom("false", FALSE), ImpossibleAt(question("PO"))
    for fact in (assume(false), cite(false)):
        with pytest.raises(RejectedError, match="assumes false"):
            check(absurd(fact), asked)
    with pytest.raises(RejectedError, match="does not say"):
        check(assume("PO"), asked)
    with pytest.raises(InputError, match="not a proposition"):
        check(assume("PO"), type("Mine", (ImpossibleAt,), {})(asked.question))


def test_a_rules_witness_must_replay_and_lie_in_its_domain():
    meets = RuleMeets(
        Unfolding(Library().rule("nash"), Setting(1, 2)), SignedAxiom(named("non-null"), True)
    )
    (existential,) = meets.parts

    def theorem(*risks):
        witness = Witnessed(meets.unfolding, existential, {existential.arguments[0]: (risks,)})
        return check(Step("non-null", (), meets.formula, (witness,), None), meets)

    assert theorem(1, 2).trusted == ("Z3", "exact evaluation")
    for risks in [(1, 1), (0, 1)]:
        with pytest.raises(RejectedError, match="does not replay"):
            theorem(*risks)


def test_a_rules_definition_gives_equal_choices_only_where_the_risks_are_equal():
    unfolding = Unfolding(Library().rule("nash"), Setting(2, 2))
    r, s = (each.node for each in variables(Profile, "r s"))
    old, new, pair = unfolding.numbers(r), unfolding.numbers(s), frozenset({0, 1})
    fact = ByDefinition(unfolding, s, pair, dict(zip(new, old[2:] + old[:2], strict=True)))
    premise, conclusion = fact.formula.arguments
    assert conclusion.arguments[0].arguments[1] is unfolding.verdicts(r, pair)[0]
    assert follows(Obligation("it is true", (), fact.formula))
    assert not follows(Obligation("it needs its premise", (), conclusion))
    assert len(premise.arguments) == 4


def test_abstraction_to_propositional_logic_refutes_nothing_that_has_a_model():
    x, y = variables(Real, "x y")
    above, below = (Formula(formula("exists", x.node, z.node)) for z in (x < y, ~(x < y)))

    def refuted(claim):
        return countermodel(Obligation("", (claim.node,), FALSE), abstracted=ATOMS) is None

    assert refuted((x < y) & (y <= x)) and refuted((x == y) & (y != x))
    assert not any(map(refuted, [above & below, (x <= y) & (y <= x), (x < y) & (x <= y)]))


def whole(value):
    return constant(value, "integer")


def reflexive(term):
    return Step("reflexive", term.free, formula("at_most", term, term), (), None)


HALVED = Node("power", "real", [whole(2), Node("divide", "real", [k.node, whole(2)])])
FORGERIES = {
    "an identity that is no equation": Identity("", (), formula("less", whole(0), whole(0))),
    "an identity with a real exponent": Identity("", (k.node,), formula("equal", HALVED, HALVED)),
    "a fraction for a base": reflexive(Node("power", "real", [HALF, k.node])),
    "a whole-valued exp": absurd(
        reflexive(Node("apply", "integer", [whole(-1)], SYMBOLS["exp"])),
        *map(cite, TRUSTED_FACTS),
    ),
    "a negative exponent, written out": AtSize(
        Instantiation(
            step("no integer lies between 0 and 1", [k], (k <= 0) | (k >= 1)),
            (Node("power", "integer", [whole(2), whole(-1)]),),
        ),
        2,
        2,
    ),
    "a witness about some rule": Witnessed(
        Unfolding(Library().rule("mean"), Setting(1, 1)),
        every(Hypothesis, lambda f, g: f == g).node,
        {},
    ),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_fact_that_no_user_could_write_is_refused(name):
    with pytest.raises((InputError, RejectedError), match=r"identity|ill formed|exponent|rule"):
        check(absurd(FORGERIES[name]), ImpossibleAt(question("PO")))


def test_a_witness_has_the_theorems_size_and_is_for_a_part_of_it():
    unfolding = Unfolding(Library().rule("mean"), Setting(2, 2))
    fails = RuleMeets(unfolding, SignedAxiom(named("PO"), False))
    (part,) = fails.parts
    taller = Witnessed(unfolding, part, {part.arguments[0]: ((0, 1), (0, 1), (9, 0))})
    for fact, why in [(taller, "does not replay"), (Witnessed(unfolding, TRUE, {}), "no part")]:
        with pytest.raises(RejectedError, match=why):
            check(Step("fails", (), fails.formula, (fact,), None), fails)


def any_tree(random, sort, bound, depth):
    """Well sorted by the kernel's signatures, whether or not a user could write it."""

    def part(wanted, *more):
        return any_tree(random, wanted, [*bound, *more], depth - 1)

    def made(operator, *sorts):
        return lambda: Node(operator, sort, map(part, sorts))

    def binding(operator, over):
        new = variable("v", over)
        return lambda: Node(operator, sort, [new, part(sort, new)])

    sets = random.choice(["coalition", "hypotheses", "menu"])
    leaves = [lambda each=each: each for each in bound if each.sort == sort]
    ways = [made("where", "formula", sort, sort)]
    if sort == "formula":
        leaves += [made("equal", sets, sets), made("member", MEMBERS[sets], sets)]
        leaves += [made("subset", sets, sets), made("at_most", "integer", "real")]
        ways += [made("not", sort), made("iff", sort, sort), made("offered", "menu"), *leaves]
        ways += [binding(x, random.choice(FINITE)) for x in ("forall", "exists")]
    elif sort in MEMBERS:
        leaves += [made("whole"), made("set", MEMBERS[sort])]
        ways += [made("union", sort, sort), made("difference", sort, sort)]
        if sort != "coalition":
            ways += [lambda: Node("choice", sort, [r.node, part("menu")])] * 2
    elif sort in ("integer", "real"):
        leaves.append(lambda: constant(random.randint(-2, 2), sort))
        ways += [made("subtract", sort, sort), made("multiply", sort, "integer")]
        ways.append(lambda: Node("power", sort, [whole(2), part(sort)]))
    else:
        leaves.append(lambda: constant(random.randrange(3 if sort == "hypothesis" else 2), sort))
    return random.choice(ways + leaves if depth > 0 else leaves)()


def test_writing_out_agrees_with_z3_on_any_tree_that_the_kernel_admits():
    (H,), (h,) = variables(Hypotheses, "H"), variables(Hypothesis, "h")
    sizes = [
        counted([constant(x, sort) for x in range(size)], more=False)
        for sort, size in [("environment", 2), ("hypothesis", 3)]
    ]
    offered = formula("iff", formula("offered", H.node), (H != []).node)
    alone = Node("choice", "hypotheses", [r.node, Node("set", "menu", [h.node])])
    world = [*sizes, formula("forall", H.node, offered)]
    world.append(formula("forall", h.node, formula("member", h.node, alone)))
    random, agreed = Random(0), 0
    for _ in range(120):
        tree = any_tree(random, "formula", [], 2)
        with suppress(InputError, RejectedError):
            require_well_sorted([tree], Setting(2, 3))
            same = formula("iff", tree, written_out(tree, 2, 3))
            if quickly_refuted(query(denial(world, same))):
                agreed += 1
            else:  # Z3 may be at a loss, but must not show that they differ
                assert not quickly_refuted(query(formula("and", *world, same))), words(tree)
    assert agreed > 50


def test_coalitions_are_compared_on_every_environment():
    @axiom("trivial")
    def trivial(r: Profile, f: Hypothesis, E: Coalition, i: Environment):
        return implies((E | [where(r.choice({f}).has(f), i, i)]) == E, E.has(i))

    assert rule("mean", trivial, n=3, m=2).axioms["trivial"].verdict == "proved"
    assert search(trivial, n=3, m=2).verdict == "possible"
