"""Which cells of a sheet belong to which model and environment: wide, transposed or long."""

import re
import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from axioms.auditing import labels
from axioms.auditing.cells import is_missing, printed
from axioms.auditing.labels import listing, matching, required, tidy, told_apart
from axioms.auditing.scores import MOST_ENVIRONMENTS, MOST_MODELS, MOST_SCORES, too_large
from axioms.auditing.sheets import Sheet
from axioms.errors import InputError

# For each environment and model, the text of each run.
Runs = dict[str, dict[str, list[str]]]


@dataclass(frozen=True)
class Options:
    model_columns: Sequence[str] = ()
    ignore: Sequence[str] = ()
    keep: Sequence[str] = ()
    transpose: bool = False
    long: Sequence[str] | None = None
    missing: str | None = None
    decimal: str | None = None


@dataclass
class Account:
    """What was done to the table on the way in."""

    notes: list[str]
    ignored: list[str] = field(default_factory=list)

    def drop(self, names: Sequence[str], why: str) -> None:
        if names:
            self.ignored += names
            self.notes.append(f"Ignored {listing(names)}: {why}")


def flags(flag: str, names: Sequence[str]) -> str:
    return " ".join(f"{flag} {shlex.quote(name)}" for name in names)


def laid_out(sheet: Sheet, options: Options, account: Account) -> tuple[list[str], Runs]:
    """The models, and their runs. What `ignore` names is left out."""
    if options.long and (options.transpose or options.model_columns):
        raise InputError("--long names its own columns: drop --transpose and --model-column")
    sheet = _transposed(sheet, account) if options.transpose else sheet
    if not sheet.rows:
        raise InputError("the table has a header and no rows of scores")
    line = "row" if options.transpose else "column"
    header = told_apart([name or f"{line} {k}" for k, name in enumerate(sheet.header, 1)])
    # Room for what will be ignored. The exact limits apply once that is known.
    height, width = len(sheet.rows), len(header)
    if not options.long and (
        height > 2 * MOST_MODELS
        or width > 2 * MOST_ENVIRONMENTS
        or height * width > 2 * MOST_SCORES
    ):
        raise too_large(height, width - 1)
    cells = zip(*(row for _, row in sheet.rows), strict=True)
    columns = dict(zip(header, cells, strict=True))
    models, runs = (_long if options.long else _wide)(sheet, columns, options, account)
    for name in options.keep:
        required("row or column", name, [*runs, *models])
    unwanted = []
    for name in options.ignore:
        if found := matching(name, runs) or matching(name, models):
            unwanted += found
        elif not matching(name, account.ignored):
            required("row or column", name, [*runs, *account.ignored, *models])
    account.drop(list(dict.fromkeys(unwanted)), "as asked")
    models = [name for name in models if name not in unwanted or name in runs]
    return models, {name: each for name, each in runs.items() if name not in unwanted}


def _transposed(sheet: Sheet, account: Account) -> Sheet:
    columns = list(zip(sheet.header, *(row for _, row in sheet.rows), strict=True))
    filled = [place for place, each in enumerate(columns) if any(each)]
    texts = [place for place in filled if _is_mostly_text(columns[place][1:])]
    # Whole numbers, such as angles or years, may name environments. Decimals are scores.
    naming = filled[0]
    if naming not in texts and not all(each.isdecimal() for each in columns[naming][1:]):
        if not texts:
            raise InputError("with --transpose, the first column must name the environments")
        naming = texts[0]
    remarks = [x for x in texts if x != naming and _is_remarks(columns[x][1:])]
    account.drop([sheet.header[x] or f"column {x + 1}" for x in remarks], "text, not scores")
    rows = [(f"column {x + 1}", list(columns[x])) for x in filled if x not in (naming, *remarks)]
    return replace(sheet, header=list(map(tidy, columns[naming])), rows=rows)


def _names(sheet: Sheet, columns: Sequence[Sequence[str]], what: str) -> list[str]:
    names = [tidy(" ".join(parts)) for parts in zip(*columns, strict=True)]
    if "" in names:
        raise InputError(f"{sheet.rows[names.index('')][0]} has no name for its {what}: add one")
    return names


def _long(
    sheet: Sheet, columns: dict[str, tuple[str, ...]], options: Options, account: Account
) -> tuple[list[str], Runs]:
    used = [required("column", name, list(columns))[0] for name in options.long or ()]
    if len(used) != 3 or len(set(used)) != 3:
        raise InputError("--long takes three different columns: MODEL,ENVIRONMENT,SCORE")
    account.drop([name for name in columns if name not in used], "not named in --long")
    models = _names(sheet, [columns[used[0]]], "model")
    environments = _names(sheet, [columns[used[1]]], "environment")
    if alike := labels.lookalikes(models) + labels.lookalikes(environments):
        account.notes.append(f"Kept apart, although their names are alike: {listing(alike)}")
    runs: Runs = {}
    for model, environment, text in zip(models, environments, columns[used[2]], strict=True):
        runs.setdefault(environment, {}).setdefault(model, []).append(tidy(text))
    return list(dict.fromkeys(models)), runs


def _is_remarks(column: Sequence[str]) -> bool:
    """Numbers in a form that we cannot read are not remarks: they must be an error, not a loss."""
    filled = [each for each in map(tidy, column) if not is_missing(each)]
    return not any(map(printed, filled)) and not all(re.match(r"\W{0,3}\d", x) for x in filled)


def _is_mostly_text(column: Sequence[str]) -> bool:
    some = [each for each in map(tidy, column[:50]) if not is_missing(each)]
    return sum(printed(each) is None for each in some) > len(some) / 2


def _model_columns(
    sheet: Sheet, columns: dict[str, tuple[str, ...]], options: Options
) -> list[str]:
    if options.model_columns:
        return [required("column", name, list(columns))[0] for name in options.model_columns]
    unwanted = {each for name in options.ignore for each in matching(name, columns)}
    texts = [name for name in columns if name not in unwanted and _is_mostly_text(columns[name])]
    first = next(iter(columns))
    if titled := [name for name in texts if labels.names_models(name)]:
        return titled[:1]
    if labels.names_models(first) or options.transpose:
        return [first]
    if texts:
        return [max(texts, key=lambda name: len(set(columns[name])))]
    if not sheet.header[0]:
        return [first]
    raise InputError("no column holds the models' names: say which does with --model-column")


def _wide(
    sheet: Sheet, columns: dict[str, tuple[str, ...]], options: Options, account: Account
) -> tuple[list[str], Runs]:
    naming = _model_columns(sheet, columns, options)
    account.notes.append(f"The models' names come from {' and '.join(naming)}")
    names = _names(sheet, [columns[name] for name in naming], "model")
    asked = {x for name in (*options.ignore, *options.keep) for x in matching(name, columns)}
    others = [name for name in columns if name not in naming and name not in asked]
    texts = [name for name in others if _is_remarks(columns[name])]
    if texts and len(set(names)) <= len(names) / 2 and not options.model_columns:
        raise InputError(
            f"most names in {naming[0]} are repeated: give --long MODEL,ENVIRONMENT,SCORE if each "
            f"row holds one score, or else --model-column for each column of the name, as in "
            f"{flags('--model-column', [*naming, texts[0]])}"
        )
    account.drop(texts, "text, not scores")
    untitled = [
        name
        for name, heading in zip(columns, sheet.header, strict=True)
        if name in others and name not in texts and re.fullmatch(r"(Unnamed: \d+)?", heading)
    ]
    blank = [name for name in untitled if not any(columns[name])]
    counting = [name for name in untitled if _counts_rows(columns[name])]
    account.drop(counting, "row numbers")
    if unnamed := [name for name in untitled if name not in blank + counting]:
        place = next(x for (x, _), y in zip(sheet.rows, columns[unnamed[0]], strict=True) if y)
        raise InputError(
            f"{unnamed[0]} has no heading, yet {place} has a cell there: complete the header, "
            f"quote any name that holds a delimiter, or give {flags('--ignore', unnamed[:1])}"
        )
    for kind, each in (("model", names), ("column", list(filter(None, sheet.header)))):
        if repeated := [name for name, count in Counter(each).items() if count > 1]:
            account.notes.append(
                f"Repeated {kind} names are kept apart as NAME, NAME #2, ...: {listing(repeated)}"
            )
    models, dropped = told_apart(names), {*naming, *texts, *untitled}
    return models, {
        name: {model: [tidy(text)] for model, text in zip(models, column, strict=True)}
        for name, column in columns.items()
        if name not in dropped
    }


def _counts_rows(column: Sequence[str]) -> bool:
    return any(list(column) == [str(k + start) for k in range(len(column))] for start in (0, 1))
