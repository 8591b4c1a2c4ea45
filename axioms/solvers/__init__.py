"""Solver back ends, and the child processes that they run in."""
