"""Asks a person and acts on the answer. It knows nothing of leave or of models."""
