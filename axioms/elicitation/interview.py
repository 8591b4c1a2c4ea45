"""The questions of `axioms choose` from first to last, and their log."""

from fractions import Fraction
from pathlib import Path

from axioms.console import progress
from axioms.elicitation.dialogue import Wording, amount, ask
from axioms.elicitation.narrowing import Narrowing, Stage, contradiction
from axioms.elicitation.person import greeting, tell
from axioms.errors import InputError, RejectedError, TooLargeError, UndecidedError
from axioms.evidence import regret_bounds
from axioms.evidence.elicitation_log import Log, opened
from axioms.evidence.files import document_text
from axioms.evidence.trade_offs import LOG_KIND, MOST_ANSWERS, TradeOff, read_trade_off
from axioms.oracles.allowed import Counts, Point, height
from axioms.oracles.simplex import whole
from axioms.scores.reading import Reading


class Interview:
    """With `weights` it answers itself. `stage` is always the last one that was finished."""

    def __init__(
        self, reading: Reading, higher_is_better: bool, k: int, weights: Point | None
    ) -> None:
        self.names, self.notes = reading.table.environments, reading.notes
        self.weights, self.read = weights, reading.account(higher_is_better)
        lower = {name for name in self.names if (name in reading.turned) == higher_is_better}
        self.wording = Wording(self.names, lower)
        self.narrowing = Narrowing(reading.table, higher_is_better, k)
        self.stage: Stage | None = None
        self.longer: Counts | None = None
        self.reason = "stopped on request"

    def run(self, path: Path | None, enough: Fraction) -> None:
        # An answer speaks of weights alone, so it holds for any k, and for other models and scores.
        named = self.weights and dict(zip(self.names, map(str, self.weights), strict=True))
        ordered = sorted(self.names)
        settings = {"environments": ordered, "weights": named and [named[x] for x in ordered]}
        with opened(path, settings, LOG_KIND) as log:
            self.notes += log.notes
            progress("working out the first question")
            stage = self.stage = self.narrowing.replay(self._resumed(log, path))
            while stage.question and stage.regret > enough:
                if (sign := self._answer(stage, stage.question, log)) is None:
                    break
                answer = TradeOff(stage.question, sign)
                try:
                    log.append(answer.entry(self.names), durable=not self.weights)
                finally:  # an answer counts even if it cannot be saved
                    stage = self.stage = self.narrowing.stage([*stage.answers, answer])
            else:
                self.reason = f"the regret is within {amount(enough)}"
        progress("finding which models could still win")
        stage = self.stage = self.narrowing.last(stage)
        if stage.regret and not stage.question:
            self.longer = self.narrowing.longer_question(stage)

    def _answer(self, stage: Stage, question: Counts, log: Log) -> int | None:
        if len(stage.answers) == MOST_ANSWERS:
            raise UndecidedError(f"the limit of {MOST_ANSWERS:,} answers is reached")
        if self.weights:
            progress(f"{len(stage.answers)} answers, regret {amount(stage.regret)}")
            total = height(question, whole(self.weights)[0])
            return (total > 0) - (total < 0)
        progress("")
        if not log.added:
            for line in (self.read, *self.notes, greeting(log)):
                tell(line)
        sign = ask(stage, question, self.wording)
        progress("working out the next question")
        return sign

    def _resumed(self, log: Log, path: Path | None) -> list[TradeOff]:
        lines, answers = [], []
        for line, entry in log.entries():
            if not entry:
                raise InputError(f"{path}, line {line} is not an answer in JSON: mend or delete it")
            try:
                answers.append(read_trade_off(entry, self.names))
            except RejectedError as error:
                raise InputError(f"{path}, line {line}: {error}; mend or delete it") from None
            if len(answers) > MOST_ANSWERS:
                raise TooLargeError(f"{path} is past the limit of {MOST_ANSWERS:,} answers")
            lines.append(line)
        if places := contradiction(len(self.names), answers):
            said = "; ".join(f"line {lines[x]}: {self.wording.answer(answers[x])}" for x in places)
            raise InputError(
                f"answers in {path} contradict each other ({said}): change or delete one of them"
            )
        return answers

    def evidence(self) -> str:
        assert self.stage
        return document_text(regret_bounds.KIND, self.narrowing.bound(self.stage))
