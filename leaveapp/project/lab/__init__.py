"""Drills, benchmarks and the commands that score and feed models. The product imports none of it."""
