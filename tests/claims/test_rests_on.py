"""Whatever a theorem rests on can be read in each of its reports."""

SCRIPT = """
    u, (t,) = function("u", Real, Real), variables(Natural, "t")
    rate = sequence("rate", Real, 3, lambda t, before: before + 7)
    x = sequence("x", Real, 0, lambda t, before: before + rate(t))

    @axiom("folklore")
    def folklore(y: Real):
        return u(y) >= 41

    large = step("large", [t], u(x(t)) > 40, by=[cite(folklore)(x(t))], wrong_twin=u(x(t)) > 42)
    claim("a/b", says="It is large.", expected="proved", by=proof(large))
"""
SHOWN = [
    "cited without proof, folklore: for every real y: 41 ≤ u(y)",
    "definition: x(0) = 0 and (for every natural t: x(t + 1) = x(t) + rate(t))",
    "definition: rate(0) = 3 and (for every natural t: rate(t + 1) = rate(t) + 7)",
]


def test_cited_formulas_and_definitions_are_shown(cli, script, tmp_path):
    script(SCRIPT)
    text = cli("verify mine.py --details --html page --latex fragment").stdout
    lines = [
        "cited without proof, folklore:",
        "for every real y: 41 ≤ u(y)",
        *("x(0) = 0", "and for every natural t: x(t + 1) = x(t) + rate(t)"),
        *("rate(0) = 3", "and for every natural t: rate(t + 1) = rate(t) + 7"),
    ]
    assert all(each in text and each in (tmp_path / "page").read_text() for each in lines)
    fragment = (tmp_path / "fragment").read_text()
    assert "41" in fragment and fragment.count("Definition.") == 2 and "+ 7" in fragment
    (claim,) = cli("verify mine.py --json").json["claims"]
    assert claim["rests_on"] == SHOWN and claim["scope"].endswith("citing folklore")


def test_so_are_a_profile_and_an_axiom_of_ones_own_but_not_the_librarys(cli, script):
    script("""
        f, g = variables(Hypothesis, "f g")
        low = witness_profile("low", lambda i, h: where(h == f, 0, 1))
        mine = axiom("mine")(lambda: named("PO").statement & named("alpha").statement)
        wins = step("wins", [f, g], low.choice(f, g).has(f) | (f == g),
            by=[assume("PO")(low, f, g), assume(mine)], wrong_twin=low.choice(f, g).has(g))
        claim("a/b", says="", expected="proved", by=proof(wins, model="mean"))
    """)
    assumed, defined = cli("verify mine.py --json").json["claims"][0]["rests_on"]
    assert assumed.startswith("assumed, mine: (for every profile r")
    assert defined.endswith("low_i(h) = (0 if h = f, else 1)")


def test_a_step_that_fails_by_a_division_says_so(cli, script):
    script("""
        (a,) = variables(Real, "a")
        for name, statement in {"zero": a / a == 1, "false": implies(a > 0, a / a == 2)}.items():
            fact = step(name, [a], statement, wrong_twin=a / a == 3)
            claim(name, says="", expected="proved", by=proof(fact))
    """)
    false, zero = (each["reason"] for each in cli("verify mine.py --json").json["claims"])
    assert "may divide by zero" in zero and "does not follow" in false
