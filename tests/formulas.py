"""Random axioms and random tables, for holding one reading of a formula against another."""

from axioms import Environment, Hypothesis, Menu, Profile, every, iff, implies, some, variables
from axioms.language.axiom import Axiom
from axioms.model.tables import Table


def random_axiom(random, *, arity=None):
    profiles = variables(Profile, "r s")[: arity or random.choice([1, 1, 2])]
    (H,) = variables(Menu, "H")

    def atom(hypotheses, environments):
        r, s = random.choice(profiles), random.choice(profiles)
        f, g = random.sample(hypotheses, 2)
        if environments:
            i = random.choice(environments)
            other = r if random.random() < 0.8 else s
            left, right = r.risk(i, f), other.risk(i, g)
            return random.choice([left < right, left <= right, left == right])
        return random.choice(
            [
                r.choice(f, g).has(f),
                r.choice(f, g) == {f},
                r.choice(f, g) == s.choice(f, g),
                r.choice(H).has(f),
                r.choice(H) - {f} <= s.choice(H),
                f == g,
            ]
        )

    def formula(depth, hypotheses, environments=()):
        def inner():
            return formula(depth - 1, hypotheses, environments)

        if not environments and random.random() < 0.3:
            over = random.choice([every, some])
            return over(Environment, lambda i: formula(depth - 1, hypotheses, [i]))
        if depth <= 0:
            return atom(hypotheses, environments)
        kinds = [lambda x, y: x & y, lambda x, y: x | y, lambda x, y: x | ~y, implies, implies]
        return random.choice(kinds + [iff] * (depth == 1))(inner(), inner())

    f, g = variables(Hypothesis, "f g")
    node = implies(f != g, formula(2, [f, g])).node
    for each in [x for x in (g, f, H, *profiles) if x.node in node.free]:
        node = type(node)("forall", "formula", [each.node, node])
    return Axiom(f"random-{random.getrandbits(32)}", node)


def random_table(random, setting, form):
    def choice(menu):
        return frozenset(random.sample(sorted(menu), random.randint(1, len(menu))))

    return Table(setting, form, {cell: choice(cell[0]) for cell in form.cells(setting)})
