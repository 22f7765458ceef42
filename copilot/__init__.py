"""The chat: from a typed message to tool calls and cards. It reaches leave only over MCP."""
