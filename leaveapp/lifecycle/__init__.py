"""A leave's states, its history, who approves it, and the mail about its changes."""
