"""Proofs over the reals: the kernel, and the prover for a given rule."""
