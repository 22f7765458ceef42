"""The ADK agent for one turn: its tools, its session and the plugins that every call passes."""
