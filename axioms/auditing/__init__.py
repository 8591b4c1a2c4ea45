"""Testing a given rule against axioms, and auditing a table of scores."""
