"""The witnesses that `rule` and `audit` write, and their replay, which needs no solver."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from axioms.auditing.contest import Contest
from axioms.auditing.finding import stored_rule
from axioms.auditing.scores import Scores, require_size
from axioms.errors import RejectedError, require_whole_number
from axioms.evidence.files import FORMAT, dumps, fields, number, typed, write_text
from axioms.evidence.pencil import Block
from axioms.language.axiom import Axiom
from axioms.language.failures import Case, choices_read
from axioms.language.rule import RoundingError, Rule
from axioms.layout import markdown
from axioms.library.names import Library
from axioms.model.profiles import Risks
from axioms.model.setting import Setting
from axioms.proofs.instances import Examiner, Goal, Instance

KIND = "rule-witness"
MOST_HYPOTHESES = 6
MOST_INSTANCES = 1000


def rule_setting(n: int, m: int) -> Setting:
    require_whole_number("m (hypotheses)", m, 2, MOST_HYPOTHESES)
    return Setting(n, m)


def _document(shows: str, rule: Rule, **content: Any) -> dict[str, Any]:
    return {"format": FORMAT, "kind": KIND, "shows": shows, "rule": rule.name, **content}


def _texts(rows: Iterable[Iterable[object]]) -> list[list[str]]:
    return [list(map(str, row)) for row in rows]


def replayed(
    examiner: Examiner, axiom: Axiom, truth: bool, instances: Sequence[Instance]
) -> list[Case] | None:
    whole = Goal(axiom.formula, {}, truth)
    return examiner.establish(whole, lambda goal: examiner.first_to_show(goal, instances))


def axiom_witness(
    examiner: Examiner, axiom: Axiom, truth: bool, instances: Sequence[Instance], shown: list[Case]
) -> dict[str, Any]:
    """That the rule breaks the axiom, or meets it. Each profile has a row per environment."""
    return _document(
        "holds" if truth else "fails",
        examiner.rule,
        axiom=axiom.name,
        digest=axiom.digest,
        n=examiner.setting.n,
        m=examiner.setting.m,
        instances=[
            {
                "profiles": {name: _texts(risks) for name, risks in each.profiles.items()},
                "numbers": {name: str(value) for name, value in each.numbers.items()},
            }
            for each in instances
        ],
        choices=_choices(examiner, shown),
    )


def _choices(examiner: Examiner, shown: list[Case]) -> list[dict[str, Any]]:
    """The choices on which the argument turns, for a reader of the file."""
    names, found = examiner.setting.names, []
    for case in shown:
        for term in choices_read(case):
            risks, menu = (examiner.world.value(each, case.values) for each in term.arguments)
            choice = {
                "risks": _texts(risks),
                "menu": [names[h] for h in sorted(menu)],
                "chosen": [names[h] for h in sorted(examiner.choose(risks, menu))],
            }
            found += [] if choice in found else [choice]
    return found


def table_witness(shows: str, contest: Contest, after: Sequence[str], **change: Any) -> Any:
    """That a "rescaling" or a "removal" moves the winners. Each model has a row of scores."""
    table = contest.table
    return _document(
        shows,
        contest.rule,
        higher_is_better=contest.higher_is_better,
        change=change,
        before=table.named(contest.winners),
        after=list(after),
        environments=list(table.environments),
        models=list(table.models),
        scores=_texts(zip(*table.rows, strict=True)),
    )


def write(folder: Path, stem: str, document: Any, title: str, page: Sequence[Block]) -> None:
    """A file to replay and a page to read."""
    name = re.sub(r"\W+", "-", stem).strip("-")[-150:]
    write_text(folder / f"{name}.json", dumps(document) + "\n")
    write_text(folder / f"{name}.md", markdown(title, page))


def replay(content: dict[str, Any], library: Library, load: Sequence[str]) -> str:
    """Why the witness is accepted."""
    shows = content.get("shows")
    if shows not in ("holds", "fails", "rescaling", "removal"):
        raise RejectedError(f"`shows` must be holds, fails, rescaling or removal: {shows!r:.40}")
    rule = stored_rule(typed(content.get("rule"), str, "rule"), library, load)
    rest = {key: value for key, value in content.items() if key not in ("shows", "rule")}
    if shows in ("holds", "fails"):
        return _replay_axiom(rest, rule, library, shows == "holds")
    try:
        return _replay_table(rest, rule, shows)
    except RoundingError:
        raise RejectedError("the winners may be due to rounding noise") from None


def _matrix(value: object, what: str, height: int, width: int) -> Risks:
    rows = [typed(row, list, f"a row of {what}") for row in typed(value, list, what)]
    if len(rows) != height or any(len(row) != width for row in rows):
        raise RejectedError(f"{what} must have {height} rows of {width} numbers")
    return tuple(tuple(number(each, what) for each in row) for row in rows)


def _instance(value: object, setting: Setting) -> Instance:
    profiles, numbers = fields(value, "an instance", "profiles", "numbers")
    return Instance(
        {
            name: _matrix(risks, "a profile", setting.n, setting.m)
            for name, risks in typed(profiles, dict, "profiles").items()
        },
        {name: number(x, "a number") for name, x in typed(numbers, dict, "numbers").items()},
    )


def _replay_axiom(content: dict[str, Any], rule: Rule, library: Library, truth: bool) -> str:
    name, digest, n, m, stored, choices = fields(
        content, "the witness", "axiom", "digest", "n", "m", "instances", "choices"
    )
    axiom = library.axiom(typed(name, str, "axiom"))
    if digest != axiom.digest:
        raise RejectedError(f"it was written for another statement of {axiom.name}")
    if len(typed(stored, list, "instances")) > MOST_INSTANCES:
        raise RejectedError(f"it has more instances than the limit of {MOST_INSTANCES:,}")
    examiner = Examiner(rule, rule_setting(n, m))
    instances = [_instance(each, examiner.setting) for each in stored]
    shown = replayed(examiner, axiom, truth, instances)
    claim = f"{rule.name} {'meets' if truth else 'breaks'} {axiom.name} at n = {n}, m = {m}"
    if shown is None:
        raise RejectedError(f"its profiles do not show that {claim}")
    if choices != _choices(examiner, shown):
        raise RejectedError(f"its `choices` are not those that {rule.name} makes on its profiles")
    return claim


def _names(value: object, what: str) -> tuple[str, ...]:
    names = tuple(typed(each, str, "a name") for each in typed(value, list, what))
    if len(set(names)) < len(names):
        raise RejectedError(f"a name is repeated among the {what}")
    return names


def _replay_table(content: dict[str, Any], rule: Rule, shows: str) -> str:
    higher, change, before, after, environments, listed, scores = fields(
        content,
        "the witness",
        *("higher_is_better", "change", "before", "after", "environments", "models", "scores"),
    )
    models, names = _names(listed, "models"), _names(environments, "environments")
    require_size(len(models), len(names))
    by_model = _matrix(scores, "scores", len(models), len(names))
    table = Scores(models, names, tuple(zip(*by_model, strict=True)))
    contest = Contest(rule, table, typed(higher, bool, "higher_is_better"))
    if before != table.named(contest.winners):
        raise RejectedError(f"`before` is not what {rule.name} chooses from its table")
    if shows == "rescaling":
        environment, by = fields(change, "change", "environment", "multiplier")
        if environment not in names or (multiplier := number(by, "multiplier")) <= 0:
            raise RejectedError("the change must multiply one environment by a positive number")
        changed = table.rescaled(names.index(environment), multiplier)
        what = f"multiplying {environment!r} by {multiplier}"
    else:
        removed = typed(fields(change, "change", "removed")[0], list, "removed")
        if any(each not in models or each in before for each in removed):
            raise RejectedError("only models of the table that do not win may be removed")
        changed = table.only([h for h, name in enumerate(models) if name not in removed])
        what = f"removing {len(models) - len(changed.models)} of the losers"
    winners = contest.winners_of(changed)
    if winners == before or winners != after:
        raise RejectedError(f"{what} does not change the winners to those in `after`")
    return f"{what} changes the winners under {rule.name}"
