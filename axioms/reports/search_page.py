"""The page of `axioms search --html`."""

from collections.abc import Sequence

from axioms.display import Block
from axioms.engine.explanation.argument import Argument, unmarked
from axioms.language.question import Question
from axioms.reports.argument_graph import ArgumentGraph
from axioms.reports.page import page


def search_page(
    question: Question, verdict: str, blocks: Sequence[Block], argument: Argument | None
) -> str:
    graph = ArgumentGraph(argument) if argument and argument.profiles else None
    return page(
        "search.html",
        f"Is there a rule with {question}?",
        verdict=verdict,
        signed_axioms=question.signed_axioms,
        blocks=blocks,
        argument=argument,
        graph=graph,
        unmarked=unmarked,
    )
