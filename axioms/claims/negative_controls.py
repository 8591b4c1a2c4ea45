"""A negative control is a false variant of a step, given as its `wrong_twin`. That it does not
follow shows that the step could have failed. It adds nothing to the theorem's truth."""

from collections.abc import Iterable
from contextlib import suppress

from axioms.claims.finite_models import in_finite_model
from axioms.claims.lemma_claims import StatedLemma
from axioms.errors import InputError, RejectedError, UndecidedError
from axioms.kernel.definedness import Definedness
from axioms.kernel.facts import Fact, ancestry
from axioms.kernel.obligations import denial, query
from axioms.kernel.scope import speaks_of_profiles
from axioms.language.tree import TRUE, Node
from axioms.solvers.smt import model_of, satisfiable

SECONDS_AT_ONCE, SECONDS_IF_SMALL = 0.1, 0.5
SMALL_SIZES = (
    {"environment": 1, "hypothesis": 2, "profile": 1},
    {"environment": 2, "hypothesis": 3, "profile": 2},
)


def require_a_control(theorem: Fact) -> None:
    """A lemma needs none, since a search for a counterexample is part of deciding it."""
    facts = ancestry(theorem)
    has_twin = any(each.wrong_twin for fact in facts for each in fact.obligations())
    if not has_twin and not any(isinstance(each, StatedLemma) for each in facts):
        raise InputError(
            f"no step of {theorem.name} has a `wrong_twin`, a false variant that must not follow "
            "from the same facts: give one, as in step(..., wrong_twin=x < 0)"
        )


def require_controls_to_fail(facts: Iterable[Fact]) -> None:
    for obligation in (each for fact in facts for each in fact.obligations()):
        if control := obligation.wrong_twin:
            # A control that fails only by dividing by zero does not show that the step can fail.
            defined = Definedness(in_proof=True).of(control, False)
            given = obligation.given if defined is TRUE else (*obligation.given, defined)
            about = f'the false variant (`wrong_twin`) of the step "{obligation.name}"'
            if not _can_fail(denial(given, control), about):
                raise RejectedError(
                    f"{about} is provable too: give one that is false, or see whether the cited "
                    "facts contradict each other"
                )


def _can_fail(denied: Node, about: str) -> bool:
    """Among profiles, Z3 finds a model at once or by luck. It has more luck with small sizes."""
    if speaks_of_profiles([denied]):
        with suppress(UndecidedError):
            return model_of(query(denied), about, SECONDS_AT_ONCE) is not None
        for sizes in SMALL_SIZES:
            with suppress(UndecidedError):
                small = query(in_finite_model(denied, sizes))
                if model_of(small, about, SECONDS_IF_SMALL) is not None:
                    return True
    return satisfiable(query(denied), about)
