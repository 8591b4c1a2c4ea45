"""Rules as plain Python. Try `axioms rule my_rules.py:score`, or `--load my_rules.py`."""

import numpy as np

from axioms import aggregation_rule


def score(risks):
    """The mean risk plus half its standard deviation."""
    return np.mean(risks) + np.std(risks) / 2


@aggregation_rule("most-wins")
def most_wins(risks, menu):
    """Whatever is best in the most environments."""
    offered = risks[:, menu]
    wins = (offered == offered.min(axis=1, keepdims=True)).sum(axis=0)
    return [h for h, count in zip(menu, wins, strict=True) if count == wins.max()]
