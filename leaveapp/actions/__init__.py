"""What pages, the admin, MCP tools and imports all call. Each action checks, locks, writes and records.

What needs a person's accept is in `leaveapp.approval_types`.
"""
