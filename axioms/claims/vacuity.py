"""A theorem whose premises cannot hold together says nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from axioms.claims.finite_models import in_finite_model
from axioms.errors import InputError, RejectedError
from axioms.kernel.definedness import Definedness, has_value
from axioms.kernel.scope import premises_of, speaks_of_profiles
from axioms.language.axiom import Axiom
from axioms.language.operators import FOLDS
from axioms.language.rule import Rule
from axioms.language.terms import Hypotheses
from axioms.language.tree import Node, bind, formula, join, operands, rewrite, substitute, walk
from axioms.model.setting import Setting
from axioms.rules.trials import small_instance
from axioms.solvers.smt import model_of
from axioms.tactics.exact_models import ExactTranslation
from axioms.tactics.rules.rule_prover import RuleProver

MOST_ENVIRONMENTS = 5


def check_not_vacuous(
    theorem: Node,
    axioms: Sequence[Axiom],
    model: tuple[Rule, Setting] | None,
    example: Node,
) -> None:
    """The axioms used and the theorem's own "if" must be able to hold together."""
    condition = join("and", [example, *premises_of(theorem)[1]])
    premises = [each.formula for each in axioms]
    if not speaks_of_profiles([*premises, condition]):
        condition = join("and", [condition, Definedness(in_proof=True).of(condition, False)])
        everything = formula("and", *premises, _with_values(condition, example))
        if not any(map(_has_model, _without_folds(everything))):
            raise RejectedError(
                "the theorem is vacuous: no values meet its premises (and `example=`, if given). "
                "Look for a conflict among them"
            )
    elif model is None:
        raise InputError("a proof about profiles needs `model=`: a rule that meets its premises")
    else:
        condition = join("and", [has_value(condition), condition])
        own = Axiom("the theorem's own premise", bind("exists", condition.free, condition))
        model[0].require_defined_on(model[1].domain)
        prover = RuleProver(*model, small_instance)
        for each in dict.fromkeys([*axioms, own]):
            at_its_size = replace(each, formula=rewrite(each.formula, _offered_if_nonempty))
            if not prover.meets(at_its_size):
                raise RejectedError(
                    f"the theorem may be vacuous: {model[0].name} fails {each}. Give `model=` a "
                    "rule that meets all its premises"
                )


def _offered_if_nonempty(node: Node) -> Node | None:
    """In a model, every nonempty set of hypotheses is a menu."""
    return (Hypotheses(node.arguments[0]) != []).node if node.operator == "offered" else None


def _has_model(conditions: Node) -> bool:
    query = ExactTranslation(in_proof=True).assertions(conditions.arguments)
    about = "whether any values meet the premises; suggest some, as in `example=(x == 1)`"
    return model_of(query, about) is not None


def _without_folds(conditions: Node) -> Iterable[Node]:
    """At a few numbers of environments in turn, since Z3 would make up the value of a sum."""
    if not any(each.operator in FOLDS for each in walk(conditions)):
        return [conditions]
    return (
        in_finite_model(conditions, {"environment": n}) for n in range(1, MOST_ENVIRONMENTS + 1)
    )


def _with_values(condition: Node, example: Node) -> Node:
    """With the number put in for each variable that the example fixes, as in `n == 1`."""
    equations = (each.arguments for each in operands("and", example) if each.operator == "equal")
    fixed = {x: y for x, y in equations if (x.operator, y.operator) == ("variable", "constant")}
    fixed = {x: y for x, y in fixed.items() if x.sort == "real" or y.sort == "integer"}
    return join("and", [substitute(condition, fixed), example])
