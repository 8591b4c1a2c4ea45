"""May's theorem: between two hypotheses, simple majority is the only fair and responsive rule."""

from axioms import *

AXIOMS = "IIH IR anonymity neutrality positive-responsiveness"
SIZES = [(n, 2) for n in range(1, 7)]


@axiom("simple-majority")
def simple_majority(r: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
    """f is chosen from {f, g} unless more environments prefer g than prefer f."""

    def votes(x: Hypothesis, y: Hypothesis) -> Real:
        return total(Environment, lambda i: where(r.risk(i, x) < r.risk(i, y), 1, 0))

    return iff(r.choice(f, g).has(f), votes(f, g) >= votes(g, f))


claim(
    "classical/may",
    says="""With two hypotheses, exactly one rule has IIH, IR, anonymity, neutrality and positive
    responsiveness: simple majority.""",
    expected="checked",
    by=[possible(AXIOMS, sizes=SIZES), impossible(AXIOMS, without=simple_majority, sizes=SIZES)],
)

if __name__ == "__main__":
    run_script(__file__)
