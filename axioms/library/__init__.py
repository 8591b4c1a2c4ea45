"""The named axioms and rules."""
