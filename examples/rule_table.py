"""Print every named rule against the six axioms, as a Markdown table."""

import axioms

SIX = ["alpha", "beta", "PO", "IIH", "IR", "CI"]

if __name__ == "__main__":
    print(f"| Rule | {' | '.join(SIX)} |")
    print("|---" * (len(SIX) + 1) + "|")
    for entry in axioms.catalogue().rules:
        verdicts = [each.verdict for each in axioms.rule(entry.name, SIX, n=3, m=3).axioms.values()]
        marked = (each if each == "proved" else f"**{each}**" for each in verdicts)
        print(f"| `{entry.name}` | {' | '.join(marked)} |")
