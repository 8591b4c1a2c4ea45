"""Two paradoxes of electorates that vary. `certificates/` has the evidence for each size."""

from axioms import *

CONDORCET = "ordinality anonymity condorcet"

claim(
    "classical/reinforcement-paradox",
    says="""With three hypotheses, every anonymous rule that picks the Condorcet winner fails
    reinforcement within eight environments. Within seven, some such rule does not (Brandt, Dong
    and Peters).""",
    summary="""With three hypotheses, every anonymous Condorcet rule fails reinforcement within 8
    environments.""",
    expected="checked",
    by=impossible(f"{CONDORCET} reinforcement", domain="tie-free", sizes=[(8, 3)]),
    also=[possible(f"{CONDORCET} reinforcement", domain="tie-free", sizes=[(7, 3)])],
)

claim(
    "classical/no-show-paradox",
    says="""With four hypotheses, under every anonymous rule that picks one winner, and the
    Condorcet winner if there is one, one of at most twelve environments would do better by staying
    out (Moulin; Brandt, Geist and Peters).""",
    summary="""With four hypotheses, every anonymous, resolute Condorcet rule rewards staying out
    within 12 environments.""",
    expected="checked",
    by=impossible(f"{CONDORCET} resolute participation", domain="tie-free", sizes=[(12, 4)]),
    also=[possible(f"{CONDORCET} resolute participation", domain="tie-free", sizes=[(7, 3)])],
)

if __name__ == "__main__":
    run_script(__file__)
