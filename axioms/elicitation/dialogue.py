"""Trade-offs between environments in words, and a person who is asked about them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, Context
from fractions import Fraction

from axioms.elicitation.narrowing import Stage
from axioms.elicitation.person import reply, say, tell
from axioms.evidence.trade_offs import SIGNS, TradeOff
from axioms.oracles.allowed import Counts, opposite
from axioms.scores.labels import listing

MOST_NAMED = 8
PROMPT = "Type a for the first, b for the second, = for a tie, or q to stop: "


@dataclass(frozen=True)
class Wording:
    environments: Sequence[str]
    # Those in which a lower number is better, as the user's table has them.
    lower: Collection[str]

    def gain(self, counts: Counts) -> str:
        """The side whose counts are positive."""
        return " and ".join(
            f"{x} point{'s' * (x > 1)} {'less' if name in self.lower else 'more'} on {name}"
            for name, x in zip(self.environments, counts, strict=True)
            if x > 0
        )

    def question(self, counts: Counts) -> str:
        return f"Which is better: {self.gain(counts)}, or {self.gain(opposite(counts))}?"

    def answer(self, answer: TradeOff) -> str:
        counts = answer.counts if answer.sign >= 0 else opposite(answer.counts)
        relation = "is better than" if answer.sign else "is as good as"
        return f"{self.gain(counts)} {relation} {self.gain(opposite(counts))}"


def amount(regret: Fraction) -> str:
    """Rounded up, so that it stays a bound. The fraction follows if it differs and is short."""
    rounded = Context(prec=4, rounding=ROUND_CEILING).divide(regret.numerator, regret.denominator)
    is_short = regret.denominator < 10**6
    return f"{rounded:f} ({regret})" if rounded != regret and is_short else f"{rounded:f}"


def in_the_running(models: Sequence[str], exact: bool) -> str:
    heading = "Still in the running" if exact else "Not yet ruled out"
    return f"{heading} ({len(models):,}): {listing(models, MOST_NAMED)}"


def ask(stage: Stage, question: Counts, wording: Wording) -> int | None:
    """The sign of the answer, or None if the person stops."""
    say("\n")
    tell(in_the_running(stage.running, stage.running_is_exact))
    tell(f"The most that can be lost: {amount(stage.regret)}")
    say("\n")
    tell(f"[{len(stage.answers) + 1}] {wording.question(question)}")
    return SIGNS.get(reply(PROMPT, [*SIGNS, "q"]))
