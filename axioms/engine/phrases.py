"""The search's literals, in words."""

from axioms.engine.skeleton import Existential, Skeleton
from axioms.evidence.pencil import shown
from axioms.evidence.tables import cell_label
from axioms.language.schemas import Schema, schemas_in, slots
from axioms.language.tree import Node, constant, rewrite
from axioms.language.words import words
from axioms.model.setting import Subset

SCHEMAS_SHOWN = 4


class Phrases:
    def __init__(self, skeleton: Skeleton) -> None:
        self.skeleton, self.numbering = skeleton, skeleton.numbering
        self.setting, self.form = skeleton.problem.setting, skeleton.problem.form

    def by_signs(self, literal: int) -> bool:
        """Whether it is about a pair at a sign vector, and so about many profiles at once."""
        if abs(literal) > self.numbering.size:
            return False
        return self.form.by_signs and len(self.numbering.meaning(abs(literal))[0][0]) == 2

    def fact(self, literal: int, *, located: bool = False) -> str:
        if abs(literal) > self.numbering.size:
            return f"{'not ' * (literal < 0)}[{self._switch(abs(literal))}]"
        cell, h = self.numbering.meaning(abs(literal))
        at = f" at {'signs' if self.by_signs(literal) else 'risks'} {cell_label(self.form, cell)}"
        return self._choice(cell[0], h, literal > 0) + at * located

    def need(self, needed: Existential) -> str:
        if not needed.families:
            return "one of its alternatives"
        guards = (each.schema.guards for family in needed.families for each in family.products)
        read = {frozenset(i for guard in each for _, i in slots(guard)) for each in guards}
        about = read.pop() if len(read) == 1 else ()
        one = len(about) == 1 and self.setting.n > 1
        return f"an example for environment {min(about) + 1}" if one else "an example"

    def _choice(self, menu: Subset, h: int, chosen: bool) -> str:
        name = self.setting.names[h]
        if len(menu) > 2:
            return f"{name} {'∈' if chosen else '∉'} A({self.setting.show(menu)})"
        other = self.setting.names[min(menu - {h})]
        return f"{name} ≿ {other}" if chosen else f"{other} ≻ {name}"

    def _switch(self, switch: int) -> str:
        meaning = self.skeleton.switches[switch]
        if isinstance(meaning, tuple):
            return " and ".join(self.fact(each, located=True) for each in meaning)
        # What excludes a hypothesis says more than what includes one, so it comes first.
        schemas = sorted(
            dict.fromkeys(schemas_in(meaning)), key=lambda x: any(y.chosen for y in x.literals)
        )
        more = ["..."] * (len(schemas) > SCHEMAS_SHOWN)
        return "; ".join([*map(self._schema, schemas[:SCHEMAS_SHOWN]), *more])

    def _schema(self, schema: Schema) -> str:
        def named(node: Node) -> Node | None:
            if node.operator != "constant":
                return None
            return constant(shown(node.sort, node.value, self.setting), node.sort)

        guards = " and ".join(words(rewrite(each, named), 3) for each in schema.guards)
        literals = " or ".join(self._choice(*each[1:]) for each in schema.literals)
        return f"{literals} whenever {guards}" if guards else literals
