"""Proof for a leave, such as a doctor's note."""
