"""The leave system: people, policy, balances and requests, with their pages and MCP tools."""
