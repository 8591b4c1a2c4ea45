"""Find a rule that has these axioms, or show that there is none."""

from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any

from axioms.claims.scripts import PathName, as_list, library_with
from axioms.commands.all_sizes import Lifted
from axioms.commands.flags import question_arguments
from axioms.commands.found_rule import FoundRule as FoundRule
from axioms.commands.found_rule import found_rule
from axioms.commands.outputs import Outputs
from axioms.commands.printout import Printout
from axioms.display import Block, Count, Displayed
from axioms.engine.explanation.argument import Argument
from axioms.engine.inquiry import SECONDS_TO_CHECK, Answer, require_seconds_to_check
from axioms.errors import InputError, RejectedError, UndecidedError, cause_of
from axioms.findings import Finding, Verdict
from axioms.language.question import Question
from axioms.library.names import Axioms, listed
from axioms.model.profiles import Domain
from axioms.model.setting import Setting
from axioms.solvers.processes import Deadline, stream_each
from axioms.solvers.sat import SOLVERS, require_solver

# What a note calls an extra, where that is not its own name.
NAMES = {"proof": "explanation", "save-proof": "saved proof"}


@dataclass(frozen=True)
class SearchResult(Finding, Displayed):
    # Why nothing checked the verdict, if that is known.
    unchecked: str = ""
    rule: FoundRule | None = None
    count: int | None = None
    proof: Argument | None = field(default=None, repr=False)
    # The path to which a certificate was written.
    certificate: str | None = None
    # Such as what was asked for and could not be made, and why.
    notes: tuple[str, ...] = ()
    # Those of the notes that say why a file could not be written.
    unwritten: tuple[str, ...] = ()
    lifted: Lifted | None = None

    @property
    def checker(self) -> str:
        if self.checked_by == "kernel":
            return f"the kernel, trusting: {'; '.join(self.trusted)}"
        if self.checked_by == "certificate":
            return "the certificate checker, which uses no solver"
        why = f" ({self.unchecked})" * bool(self.unchecked)
        return f"nothing, so the verdict rests on the search alone{why}"

    @property
    def grounds(self) -> list[str]:
        checker = [f"checked by: {self.checker}"] * (self.verdict != Verdict.UNKNOWN)
        return [f"scope: {self.scope}", f"why: {self.reason}", *checker]

    def blocks(self) -> list[Block]:
        blocks: list[Block] = [self.verdict, *self.grounds]
        blocks += [f"count: {self.count}"] if self.count is not None else []
        blocks += self.rule.blocks() if self.rule else []
        blocks += self.lifted.blocks() if self.lifted else []
        blocks += [f"certificate: {self.certificate}"] if self.certificate else []
        return [*blocks, *self.notes, *(["", *self.proof.blocks()] if self.proof else [])]


def search(
    axioms: Axioms,
    *,
    n: int = 2,
    m: int = 3,
    without: Axioms = (),
    domain: str = "reals",
    menus: str = "all",
    count: bool = False,
    explain: bool = False,
    all_sizes: bool = False,
    certificate: PathName | None = None,
    dimacs: PathName | None = None,
    smtlib: PathName | None = None,
    lean: PathName | None = None,
    latex: PathName | None = None,
    html: PathName | None = None,
    save_proof: PathName | None = None,
    check_seconds: float = SECONDS_TO_CHECK,
    solver: str = SOLVERS[0],
    load: PathName | Iterable[PathName] = (),
    timeout: float | None = None,
) -> SearchResult:
    """Look for a rule that has the axioms and fails each of `without`.

    `certificate`, `dimacs`, `smtlib`, `lean`, `latex`, `html` and `save_proof` name files to write.
    `check_seconds` is the processor time in which an `impossible` may be checked.
    """
    deadline, setting = Deadline(timeout), Setting(n, m, Domain.parse(domain), menus)
    require_solver(solver)
    require_seconds_to_check(check_seconds)
    # The extras, in the order in which they are made. Each has its maker in search_extras.py.
    parts = {"proof": explain, "lifted": all_sizes}
    paths = {"certificate": certificate, "dimacs": dimacs, "smtlib": smtlib}
    paths |= {"save-proof": save_proof, "latex": latex, "html": html, "lean": lean}
    extras = [x for x in parts if parts[x]] + [x for x in paths if paths[x] is not None]
    outputs = Outputs(deadline, reads=as_list(load), files={f"--{x}": paths[x] for x in paths})
    request = _Request(
        listed(axioms), listed(without), setting, as_list(load), solver, extras, check_seconds
    )
    # The count has a process of its own, so that neither it nor the verdict can lose the other.
    tasks = [request.verdict_and_extras, *[request.count] * count]
    made: dict[str, Any] = {}
    with closing(stream_each(tasks, len(tasks), deadline)) as pieces:
        for position, piece in pieces:
            if isinstance(piece, UndecidedError):
                made = dict.fromkeys(["count"] if position else ["answer", *extras], piece) | made
            else:
                made |= piece
    result: SearchResult | UndecidedError = made["answer"]
    notes = [*made.get("notes", []), *made.get("notes on the count", [])]
    if isinstance(result, UndecidedError):
        result = SearchResult(Verdict.UNKNOWN, made.get("scope", str(setting)), str(result))
    for kind in [*["count"] * count, *extras]:
        if isinstance(made[kind], UndecidedError) and kind == "lifted":
            so_far = made.get("lifted so far", Lifted())
            result = replace(result, lifted=so_far.cut_short(made[kind]))
        elif isinstance(made[kind], UndecidedError):
            notes.append(f"no {NAMES.get(kind, kind)}: {made[kind]}")
        elif kind in paths:
            if outputs.write(paths[kind], made[kind]) and kind == "certificate":
                result = replace(result, certificate=str(certificate))
        else:
            result = replace(result, **{kind: made[kind]})
    if any("the limit of" in str(made[x]) for x in extras if isinstance(made[x], UndecidedError)):
        notes.append("To get within a limit, try a smaller -n or -m")
    if lean and result.lifted and result.lifted.environments and not result.lifted.routes:
        notes.append(f"a Lean file has n = {n} alone: the step to larger n is not written there")
    return outputs.noted(replace(result, notes=tuple(notes)))


@dataclass(frozen=True)
class _Request:
    """Its methods run in child processes, and yield each piece of the result as it is finished."""

    axioms: Axioms
    without: Axioms
    setting: Setting
    load: list[str]
    solver: str
    extras: list[str]
    check_seconds: float

    def question(self) -> tuple[Question, list[str]]:
        library = library_with(self.load)
        wanted, unwanted = library.each_axiom(self.axioms), library.each_axiom(self.without)
        if not wanted + unwanted:
            raise InputError("name at least one axiom; `axioms list` shows them all")
        return Question(wanted, unwanted, self.setting), library.notes

    def count(self) -> Iterator[dict[str, Any]]:
        from axioms.engine.search.count import count_rules

        notes: list[str] = []
        count = count_rules(self.question()[0], self.solver, notes=notes)
        yield {"count": Count(count), "notes on the count": notes}

    def verdict_and_extras(self) -> Iterator[dict[str, Any]]:
        from axioms.commands.search_extras import MAKERS, Finished
        from axioms.engine.answer import answer, checked
        from axioms.engine.vacuity import vacuity_notes

        question, notes = self.question()
        yield {"notes": notes, "scope": question.scope}
        found = answer(question, self.solver)
        if "certificate" in self.extras and found.checked_by == "kernel":
            # Only a table has a certificate, and the search for one must not cost the verdict.
            yield {"answer": _result(found, question)}
            found = answer(question, self.solver, prefer_table=True)
        if found.verdict == Verdict.IMPOSSIBLE and not found.checked_by:
            yield {"answer": replace(_result(found, question), unchecked="the check was cut short")}
            wants_evidence = {"certificate", "save-proof", "lean"} & set(
                self.extras
            ) and "lifted" not in self.extras
            found = checked(found, None if wants_evidence else self.check_seconds)
        yield {"answer": (result := _result(found, question))}
        finished = Finished(question, found, self.solver, {"answer": result})
        for kind in self.extras:
            try:
                value = made = MAKERS[kind](finished)
                for value in made if isinstance(made, Iterator) else ():
                    yield {f"{kind} so far": value}
                finished.made[kind] = value
            except RejectedError:
                raise  # a checker disputes the verdict itself
            except Exception as error:
                value = UndecidedError(cause_of(error))
            yield {kind: value}
            if isinstance(value, Lifted) and value.routes and not found.checked_by:
                # A proof for all sizes is one for the first size too.
                proof = next(each for each in value.directions if each.route)
                found = replace(
                    found, checked_by=proof.checked_by, trusted=proof.trusted, unchecked=""
                )
                yield {"answer": (result := _result(found, question))}
                finished = replace(finished, found=found, made=finished.made | {"answer": result})
        yield {"notes": [*notes, *vacuity_notes(question)]}


def _result(found: Answer, question: Question) -> SearchResult:
    checks = {x: getattr(found, x) for x in ("checked_by", "trusted", "unchecked")}
    rule = found_rule(found.rule, found.table)
    return SearchResult(found.verdict, question.scope, found.reason, rule=rule, **checks)


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("axioms", nargs="*", metavar="AXIOM", help="such as alpha beta PO IIH IR CI")
    add("-n", type=int, default=2, help="environments (default: 2)")
    add("-m", type=int, default=3, help="hypotheses (default: 3)")
    add("--not", dest="without", action="append", default=[], metavar="AXIOM", help="must fail")
    question_arguments(parser)
    add("--count", action="store_true", help="count the rules")
    add("--explain", action="store_true", help="print a minimal refutation as an argument")
    add("--all-sizes", action="store_true", help="prove an impossibility for all larger n and m")
    add("--certificate", metavar="FILE", help="write evidence for `axioms check`")
    add("--save-proof", metavar="FILE", help="write the kernel's proof, for `axioms verify`")
    add("--dimacs", metavar="FILE", help="write the clauses for a SAT solver")
    add("--smtlib", metavar="FILE", help="write the clauses for an SMT solver")
    add("--lean", metavar="FILE", help="write an impossibility as a theorem for Lean")
    add("--latex", metavar="FILE", help="write the answer and its argument for a paper")
    add("--html", metavar="FILE", help="write a page that draws the argument as a graph")
    add("--expect", type=str.lower, choices=["possible", "impossible"], help="else exit 1")
    add("--solver", type=str.lower, choices=SOLVERS, default=SOLVERS[0])


def printout(expect: str | None, **options: Any) -> Printout:
    result = search(**options)
    missed = expect and result.verdict not in (expect, "unknown")
    failure = [f"FAILED: expected {expect}"] * bool(missed)
    rule, proof, lifted = result.rule, result.proof, result.lifted
    data = {
        **{
            name: getattr(result, name)
            for name in ("verdict", "scope", "reason", "checked_by", "trusted")
        },
        "rule": rule and rule.content,
        "count": None if result.count is None else str(result.count),
        "proof": proof
        and {
            "profiles": [[list(map(str, row)) for row in risks] for risks in proof.profiles],
            "steps": [each.content for each in proof.steps],
        },
        "lifted": lifted and lifted.content,
        "certificate": result.certificate,
        "notes": result.notes,
    }
    undecided = result.verdict == "unknown" or (options["count"] and result.count is None)
    undecided = undecided or (lifted and lifted.is_open)
    exit_code = 1 if missed else 3 if undecided else 0
    return Printout(lambda: [*result.blocks(), *failure], data, exit_code, result.unwritten)
