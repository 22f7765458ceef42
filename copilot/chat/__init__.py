"""Conversations as they are stored and shown: turns, cards, receipts, pages and retention."""
