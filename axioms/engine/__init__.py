"""The search for a rule that meets a set of axioms."""
