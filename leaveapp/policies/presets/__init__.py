"""Policies that a company can start from. Once installed they are data, which HR edits."""
