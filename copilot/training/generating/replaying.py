"""Plays each made-up conversation through the real agent and MCP server, and keeps those that end as they should."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from copilot.evaluation import scoring
from copilot.evaluation.case_files import BadCases
from copilot.evaluation.playing import Exchange, Play, play
from copilot.evaluation.stage import Stage
from copilot.planner.forms import NoSuchForm
from copilot.planner.masking import Masked
from copilot.training import transcribing
from copilot.training.datafile import Conversation
from copilot.training.disguises import Disguise
from copilot.training.generating import scenes
from copilot.training.generating.script import CAST, Script
from copilot.training.overlap import Noticer, likeness
from copilot.training.spelling import spelled

# After this many repeats in a row, the templates have nothing new to say.
MOST_REPEATS = 2000
NAMES = {each.employee_id: [each.name, each.name.split()[0], *each.called] for each in CAST.values()}


@dataclass(frozen=True)
class Dropped:
    why: str
    detail: str = ""


def generated(
    stage: Stage, notice: Noticer, in_test: set[str], seed: int, share: tuple[int, int]
) -> Iterator[Conversation | Dropped]:
    """`share` is this process's number, and how many there are. Each draws the same scripts, and plays its own."""
    number, processes = share
    for script, actions in islice(_new_scripts(notice, in_test, seed), number, None, processes):
        yield actions if isinstance(actions, Dropped) else _replayed(script, actions, stage)


def _new_scripts(notice: Noticer, in_test: set[str], seed: int) -> Iterator[tuple[Script, list[str] | Dropped]]:
    seen: set[tuple[str, str]] = set()
    repeats = 0
    for script in scenes.scripts(seed):
        noticed = [notice(line.message, script.now.date(), script.user.username) for line in script.lines]
        likenesses = [likeness(Masked(each).noticed.message) for each in noticed]
        key = (script.scene, likenesses[-1])
        repeats = repeats + 1 if key in seen else 0
        if repeats > MOST_REPEATS:
            return
        if repeats:
            yield script, Dropped("a duplicate")
        elif not in_test.isdisjoint(likenesses):
            yield script, Dropped("like a test case")
        else:
            seen.add(key)
            try:
                yield script, [spelled(line.actions, each) for line, each in zip(script.lines, noticed, strict=True)]
            except NoSuchForm as error:
                yield script, Dropped("no action fits", f"{script.scene}: {error}")


def _replayed(script: Script, actions: list[str], stage: Stage) -> Conversation | Dropped:
    case = script.as_case()
    try:
        played = play(case, stage, aids=True, given_actions=actions)
    except BadCases as error:
        return Dropped("could not be set up", str(error))
    if failures := [*scoring.failures(case, played), *_wrong_calls(script, case.expected_tools, played)]:
        return Dropped("ended in the wrong state", f"{script.scene}: {case.say} {actions}: {'; '.join(failures)}")
    turns = [exchange.turn for exchange in played.exchanges]
    disguise = Disguise(Random("\n".join(case.say)), script.language, NAMES)
    messages, lessons = transcribing.transcribe(turns, disguise, replies=[_reply(each) for each in played.exchanges])
    return Conversation.model_validate(
        {
            "messages": messages,
            "lessons": lessons,
            "source": "generated",
            "language": script.language,
            "scene": script.scene,
            "templates": [line.template for line in script.lines],
            "split": script.split,
        }
    )


def _wrong_calls(script: Script, tools: list[str], played: Play) -> Iterator[str]:
    yield from (f"{tool} was not called" for tool in set(tools) - {call.tool for call in played.calls})
    yield from (f"the gate stopped {call.tool}" for call in played.calls if call.blocked)
    if any("error" in call.outcome for call in played.calls) != script.is_refused:
        yield "not refused" if script.is_refused else "refused"


def _reply(exchange: Exchange) -> str:
    """The server's own words, so nothing is claimed that did not happen."""
    outcomes = [call.refusal or call.outcome.get("message") or call.receipt for call in exchange.calls if call.is_write]
    questions = [each["question"] for each in exchange.turn.questions]
    return "\n".join(filter(None, [*outcomes, exchange.turn.reply, *questions]))
