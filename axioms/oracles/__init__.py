"""The k-comparison oracle of Bhatia et al., and the exact algorithms that query it."""

from axioms.oracles.halving import Estimate, comptron, comptron_rounds
from axioms.oracles.oracle import Oracle, noiseless_oracle

__all__ = ["Estimate", "Oracle", "comptron", "comptron_rounds", "noiseless_oracle"]
