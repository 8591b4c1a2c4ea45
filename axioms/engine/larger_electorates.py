"""Where the electorate varies, an impossibility holds for more environments with no further proof.

A rule for every number of environments up to n + 1 is one for every number up to n. It meets there
each axiom that is asked of every size, though it may meet the others only at n + 1.
"""

from axioms.engine.answer import checked
from axioms.engine.inquiry import Answer
from axioms.findings import Finding, Verdict
from axioms.language.question import Question
from axioms.tactics.interface import ObstacleError

ARGUMENT = "a rule for more environments serves fewer too"


def for_larger_electorates(question: Question, impossible: Answer) -> Finding:
    setting, found = question.setting, checked(impossible, None)
    assert setting.varying and found.verdict == Verdict.IMPOSSIBLE
    if not (certificate := found.certificate):
        raise ObstacleError(
            f"nothing has checked the contradiction at this size ({found.unchecked}). Try a "
            "smaller size to start from"
        )
    cited = {each["axiom"] for each in certificate["instances"]}
    cited.update(name for sources in certificate["shortcuts"].values() for name in sources)
    for each in question.signed_axioms:
        if str(each) in cited and (each.axiom.asks_for_a_profile or not each.wanted):
            raise ObstacleError(
                f"{each} asks for some profile, and a larger rule may have one only with more "
                "environments. Try the search without it"
            )
    scope = (
        f"every finite n ≥ {setting.n} (one rule for every number of environments from 1 to n), "
        f"m = {setting.m}, {setting.description}"
    )
    trusted = ("the certificate checker", ARGUMENT)
    return Finding(Verdict.PROVED, scope, ARGUMENT, "certificate", trusted)
