"""How a small model drives the agent: one short call chooses the action, and code carries it through.

`choosing` asks, with `prompt` or `masking` and with `grammar`. `intents` reads the answer, `steps` makes the tool
calls, and `answers` the reply.
"""
