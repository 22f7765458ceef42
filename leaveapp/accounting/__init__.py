"""Balances: what the policy grants, the ledger of hours, closing a period, and pay."""
