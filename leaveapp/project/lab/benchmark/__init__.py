"""Times plain requests from the chat box to their cards, against a real `up`."""
