"""The rules of each leave type, and the presets that a company starts from."""
