"""How any model drives the agent: one short call writes a plan, and code carries it out.

    message ─► mentions ─► model ─► actions ─► steps ─► tool calls and cards ─► reply, written by the server

Each file in `verbs/` declares one verb. `prompt`, `offer`, `grammars` and `notation` are made from those files, and
`choosing` asks the model. `plans` makes its actions into typed `steps`, `follow_ups` joins them to the last turn's,
and `execution` runs each verb's handler.
"""
