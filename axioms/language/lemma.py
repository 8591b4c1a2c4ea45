"""A lemma's statement: a closed formula about numbers, vectors and sequences.

An index set of size n becomes the whole numbers from 1 to n. So one kind of sum, and one kind of
induction, serves both vectors and rounds.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from axioms.errors import InputError
from axioms.language.axiom import require_within_limits
from axioms.language.callbacks import called, open_parameters
from axioms.language.logic import variables
from axioms.language.operators import BINDERS
from axioms.language.ranges import (
    WHOLE,
    Range,
    entrywise_indices,
    is_index_set,
    over_range,
    size_of,
)
from axioms.language.symbols import POWER, SHAPED, VECTOR_ENTRY, applied
from axioms.language.terms import Formula, Real, Term, a_kind, number_sort, term_of
from axioms.language.tree import (
    NUMBERS,
    Node,
    bind,
    both,
    constant,
    digest,
    formula,
    given,
    never_negative,
    operands,
    rewrite,
    spelling,
    substitute,
    unbind,
    variable,
    walk,
)
from axioms.language.vectors import Distribution, Indexed, Matrix, Sequence, Vector
from axioms.language.words import introduced, names_apart, words


@dataclass(frozen=True)
class LemmaStatement:
    parameters: tuple[Node, ...]
    # As its author wrote it.
    written: Node
    # The index sets of each vector and matrix.
    shapes: Mapping[Node, tuple[str, ...]]
    distributions: tuple[Node, ...]

    @cached_property
    def sizes(self) -> dict[str, Node]:
        """The variable for the size of each index set."""
        sorts = [each for shape in self.shapes.values() for each in shape]
        sorts += [x.sort for x in (*self.parameters, *walk(self.written))]
        return {each: size_of(each) for each in sorts if is_index_set(each)}

    @cached_property
    def _numbered(self) -> dict[Node, Node]:
        indices = (each for each in self.parameters if is_index_set(each.sort))
        return {each: variable(each.value.name, "integer") for each in indices}

    @cached_property
    def variables(self) -> tuple[Node, ...]:
        return *self.sizes.values(), *(self._numbered.get(x, x) for x in self.parameters)

    @cached_property
    def by_sorts(self) -> Node:
        """What the sorts of the parameters say."""
        parts = [(Real(each) >= 1).node for each in self.sizes.values()]
        parts += [indices_of(x.sort).holds(number) for x, number in self._numbered.items()]
        for each in self.distributions:
            i, over = variable("i", "integer"), indices_of(self.shapes[each][0])
            entry = applied(VECTOR_ENTRY, each, i)
            parts.append(over.binding("forall", i, (Real(entry) >= 0).node))
            parts.append((Real(over.binding("sum", i, entry)) == 1).node)
        return both(*parts)

    @cached_property
    def said(self) -> Node:
        """What is written, with whole numbers for the indices."""
        return rewrite(substitute(self.written, self._numbered), over_whole_numbers)

    @cached_property
    def body(self) -> Node:
        return given(self.by_sorts, self.said)

    @cached_property
    def formula(self) -> Node:
        return bind("forall", self.variables, self.body)

    @cached_property
    def opened(self) -> tuple[tuple[Node, ...], Node]:
        """What a counterexample gives values to, and what is false at them.

        A "for all numbers" in the conclusion, or a "for some" in a premise, is one more parameter.
        """
        unknowns = list(self.variables)

        def inside(node: Node, asserted: bool) -> Node:
            if node.operator == ("forall" if asserted else "exists") and not over_range(node):
                bound, body = node.arguments
                unknowns.append(variable(bound.value.name, bound.sort))
                return inside(substitute(body, {bound: unknowns[-1]}), asserted)
            if node.operator not in ("and", "or", "not", "implies"):
                return node
            flipped = node.operator in ("not", "implies")
            parts = enumerate(node.arguments)
            return node.with_arguments(inside(x, asserted != (flipped and not k)) for k, x in parts)

        body = inside(self.body, True)
        return tuple(unknowns), body

    @cached_property
    def names(self) -> dict[Node, str]:
        """Of the unknowns. A parameter keeps its own, and a size or an inner variable makes way."""
        unknowns, sizes = self.opened[0], tuple(self.sizes.values())
        in_turn = list(dict.fromkeys([*self.variables[len(sizes) :], *sizes, *unknowns]))
        apart = names_apart(formula("and", *in_turn)).arguments
        return {each: apart[in_turn.index(each)].value.name for each in unknowns}

    @cached_property
    def renamed(self) -> dict[Node, Node]:
        """For reading: each unknown as a variable that has the name given to it above."""
        return {each: variable(name, each.sort) for each, name in self.names.items()}

    def term_for(self, parameter: Node) -> Term:
        """As its author's function was given it."""
        kind = {"vector": Vector, "matrix": Matrix, "sequence": Sequence}.get(parameter.sort)
        if not kind:
            number: Term = term_of(parameter)
            return number
        shape = {"index_sets": self.shapes.get(parameter, ())}
        indexed: Indexed = type(kind.__name__, (kind,), shape)(parameter)
        return indexed.in_formulas

    @cached_property
    def digest(self) -> str:
        return digest(spelling(self.formula))

    def _kind(self, parameter: Node) -> str:
        """Such as "distribution" or, with index sets of one's own, "arm × round matrix"."""
        kind = "distribution" if parameter in self.distributions else parameter.sort
        shape = [each.removesuffix(" index") for each in self.shapes.get(parameter, ())]
        return f"{' × '.join(shape)} {kind}" if set(shape) - {"environment"} else kind

    @cached_property
    def for_reading(self) -> Node:
        """The formula in its author's terms."""
        shown = {x: variable(x.value.name, self._kind(x)) for x in self.shapes}
        shown |= {x: self.renamed[x] for x in self.sizes.values()}
        parameters = [shown.get(each, each) for each in self.parameters]
        return names_apart(bind("forall", parameters, substitute(self.written, shown)))

    @property
    def scope(self) -> str:
        shown, body = unbind("forall", self.for_reading, len(self.parameters))
        parts = [f"every size {self.names[each]} ≥ 1" for each in self.sizes.values()]
        parts += [f"every {introduced(shown)}"] if shown else []
        premises = premises_and_conclusion(body)[0]
        given_that = f" with {words(both(*premises), 1)}" if premises else ""
        return (", ".join(parts) or "the statement has no parameters") + given_that


def premises_and_conclusion(body: Node) -> tuple[list[Node], Node]:
    premises: list[Node] = []
    while body.operator == "implies":
        premises += operands("and", body.arguments[0])
        body = body.arguments[1]
    return premises, body


def indices_of(index_set: str) -> Range:
    return Range(constant(1, "integer"), size_of(index_set))


def over_whole_numbers(node: Node) -> Node | None:
    """For `rewrite`: a binder over an index set, as one over the numbers from 1 to its size."""
    if node.operator not in BINDERS or not is_index_set(node.arguments[0].sort):
        return None
    bound, body = node.arguments
    index = variable(bound.value.name, "integer")
    inside = rewrite(substitute(body, {bound: index}), over_whole_numbers)
    return indices_of(bound.sort).binding(node.operator, index, inside)


def _with_any_exponents(node: Node) -> Node:
    """`2 ** t` is a whole number in a proof, which it is not if t is negative."""
    if node.operator in ("variable", "constant"):
        return node
    parts = list(map(_with_any_exponents, node.arguments))
    if node.operator == "power" and not never_negative(parts[1]):
        return applied(POWER, *parts)
    if node.operator == "apply":
        wanted = zip(parts, node.value.applied_to, strict=True)
        return node.with_arguments(
            old if x.sort in WHOLE else new
            for (new, x), old in zip(wanted, node.arguments, strict=True)
        )
    if node.operator in BINDERS and node.arguments[0].sort == "integer" and parts[1].arguments:
        # The ends of a range must stay whole.
        inside = parts[1]
        parts[1] = inside.with_arguments([node.arguments[1].arguments[0], *inside.arguments[1:]])
    numbers = (each for each in parts if each.sort in NUMBERS)
    sort = number_sort(*numbers) if node.sort == "integer" else node.sort
    return Node(node.operator, sort, parts, node.value)


def statement_of(name: str, definition: Callable[..., Formula]) -> LemmaStatement:
    """The function's parameters, annotated with sorts, are read "for all"."""
    parameters: list[Term] = []
    for each in open_parameters(definition, eval_str=True):
        kind = each.annotation
        if not (isinstance(kind, type) and issubclass(kind, Term)) or kind is Formula:
            raise InputError(
                f"{name}: `{each.name}` needs its kind, as in `{each.name}: Real`. The kinds are "
                "Real, Integer, Natural, Vector, Distribution, Matrix and Sequence"
            )
        parameters += variables(kind, each.name)
    terms = [x.in_formulas if isinstance(x, Indexed) else x for x in parameters]
    if not isinstance(result := called(definition, terms), Formula):
        raise InputError(f"{name} must return a statement, such as x <= y, not {result!r}")
    require_within_limits(name, result.node)
    statement = LemmaStatement(
        tuple(each.node for each in parameters),
        _with_any_exponents(result.node),
        {x.node: x.index_sets for x in parameters if isinstance(x, Indexed) and x.index_sets},
        tuple(each.node for each in parameters if isinstance(each, Distribution)),
    )
    _require_to_be_a_lemma(name, statement)
    return statement


def _require_plain_recursion(name: str, application: Node) -> None:
    """Within a definition, an index set would not be turned into whole numbers."""
    symbol = application.value
    pairs = zip(application.arguments, symbol.applied_to, strict=True)
    at_another = any(x.sort in SHAPED and x is not own for x, own in pairs)
    inside = [x for each in (symbol.start, symbol.body) if each for x in walk(each)]
    if at_another or any(x.sort not in (*NUMBERS, "sequence", "formula") for x in inside):
        raise InputError(
            f"{name}: in a lemma, the definition of `{symbol.name}` may use only numbers and the "
            "lemma's own sequences. Make it a Sequence parameter, with its recursion as a premise"
        )
    for each in (x for x in inside if x.operator == "apply" and x.value.body):
        _require_plain_recursion(name, each)


def _require_to_be_a_lemma(name: str, statement: LemmaStatement) -> None:
    if entrywise_indices(statement.written):
        raise InputError(
            f"{name} compares a vector entry by entry, and does not say for which entries that is "
            "to hold: put every(...) or some(...) around the comparison"
        )
    for node in (*statement.parameters, *walk(statement.written)):
        if node.sort not in (*NUMBERS, *SHAPED, "formula") and not is_index_set(node.sort):
            raise InputError(
                f"{name}: a lemma is about numbers, vectors and sequences, and `{words(node)}` is "
                f"{a_kind(node.sort)}. For a finite set of your own, use index_set"
            )
        if node.operator in BINDERS and node.arguments[0].sort in SHAPED:
            raise InputError(f"{name}: make `{words(node.arguments[0])}` a parameter of the lemma")
        if node.operator in ("equal", "where") and node.arguments[-1].sort in SHAPED:
            raise InputError(f"{name}: write `{words(node)}` entry by entry")
        if node.operator == "apply" and node.value.body:
            _require_plain_recursion(name, node)
    if free := statement.formula.free:
        raise InputError(f"{name} mentions `{words(free[0])}`, which is no parameter: make it one")
