from copilot.planner import arguments, deciding
from copilot.planner.verb import Verb

VERB = Verb(
    "reject",
    "a manager turns a request down (駁回, 不准)",
    [
        ("Turn down Nora's request, we are short-staffed", 'reject(who="Nora", reason="we are short-staffed")'),
        ("阿傑的可以，志明的退回", 'approve(who="阿傑")\nreject(who="志明")'),
    ],
    lambda run, step: deciding.decide(run, step, "rejected"),
    lambda parsed: [*arguments.which_leave(parsed), arguments.REASON],
    deciding.is_offered,
)
