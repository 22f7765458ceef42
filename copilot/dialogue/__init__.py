"""What the planner and the agent share: earlier turns, questions to the person, and tables."""
