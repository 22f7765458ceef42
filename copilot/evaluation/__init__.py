"""Scores the agent on written cases. The company that they are played in comes from outside, as a `Stage`."""
