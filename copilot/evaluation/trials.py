"""One try at one case, reduced to plain values that outlive the database's next reset."""

from dataclasses import asdict, dataclass
from itertools import repeat
from typing import Literal

from copilot.agent import runner
from copilot.agent.worker import Agent
from copilot.backends.choice import configured
from copilot.backends.local import loading
from copilot.backends.tuned import is_tuned
from copilot.evaluation import agents, faults, keywords, plain_llm, scoring
from copilot.evaluation.case_format import Case
from copilot.evaluation.playing import Exchange, play
from copilot.evaluation.stage import Record, Stage
from copilot.planner.prompt import prefix

Mode = Literal["copilot", "plain", "keywords"]
AGENTS: dict[Mode, Agent] = {
    "copilot": runner.run_agent,
    "plain": agents.plain,
    "keywords": agents.choosing_by(keywords.choose),
}


@dataclass(frozen=True)
class Trial:
    case: Case
    mode: Mode
    failures: list[str]
    faults: dict[str, int]
    called_a_write: bool
    turn_seconds: list[float]
    model_calls: int
    tokens: dict[str, int]
    trajectory: list[Record]

    @property
    def passed(self) -> bool:
        return not self.failures


def warm_up(case: Case, stage: Stage, mode: Mode) -> None:
    """Loads the local model and reads its prefix, so that no case is charged for either. Raises ModelError."""
    if mode == "keywords" or not configured().is_local:
        return
    loading.start(prefix(), lambda: None)
    loading.engine()
    if mode == "plain":
        # The baseline's prefix holds the server's tool schemas, which only a turn fetches.
        play(case.model_copy(update={"say": ["Hello"], "answers": []}), stage, [agents.plain])


def run(case: Case, stage: Stage, mode: Mode) -> Trial:
    if mode != "keywords" and configured().is_local:
        # Each trial starts with its prefix cached, and with nothing of an earlier trial's message.
        engine = loading.engine()
        engine.warm(plain_llm.warmed_prefix if mode == "plain" else [] if is_tuned(engine.name) else prefix())
    played = play(case, stage, repeat(AGENTS[mode]))
    model_calls = [call for exchange in played.exchanges for call in exchange.model_calls]
    return Trial(
        case=case,
        mode=mode,
        failures=scoring.failures(case, played),
        faults=faults.count(case, played, stage),
        called_a_write=any(call.is_write for call in played.calls),
        turn_seconds=[exchange.seconds for exchange in played.exchanges],
        model_calls=len(model_calls),
        tokens={
            "read": sum(call.prompt_tokens for call in model_calls),
            "uncached": sum(call.prompt_tokens - call.cached_tokens for call in model_calls),
            "written": sum(call.written_tokens for call in model_calls),
        },
        trajectory=[_recorded(exchange) for exchange in played.exchanges],
    )


def _recorded(exchange: Exchange) -> Record:
    return {
        "message": exchange.turn.message,
        "model_outputs": [call.output for call in exchange.model_calls],
        "calls": [
            {"tool": call.tool, "arguments": call.arguments, "blocked": str(call.blocked), "result": call.result}
            for call in exchange.calls
        ],
        "cards": [asdict(card) for card in exchange.cards],
        "reply": exchange.reply,
        "withheld_reply": exchange.turn.withheld_reply,
        "status": str(exchange.turn.status),
        "seconds": round(exchange.seconds, 3),
    }
