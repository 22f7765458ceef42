"""How a small local model drives the agent: one short call chooses the action, and code carries it through.

`prompt` and `grammar` ask, `intents` reads the answer, `steps` makes the tool calls, and `answers` the reply.
"""
