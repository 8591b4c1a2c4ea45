"""Stored evidence and its checker. Nothing here calls a solver or the search."""
