"""The leave actions as MCP tools. A call passes through `endpoint`, `server`, `calling` and one tool."""
