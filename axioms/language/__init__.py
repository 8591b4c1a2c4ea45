"""The axiom language: one formula tree, and everything that reads it without a solver."""
