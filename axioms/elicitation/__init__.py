"""Estimating gaps for a user: the items, the person who is asked, and the log of answers."""
