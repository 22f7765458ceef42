"""An offer in each form of constraint that a host takes: Lark, GBNF and JSON schema."""

import json
from typing import Any

from copilot.planner.notation import quoted
from copilot.planner.offer import MAX_ACTIONS, Offer
from copilot.planner.verb import Argument

# Beyond this, a grammar of every substring is slow to build.
MAX_QUOTABLE_CHARACTERS = 600
MAX_RESPELT_CHARACTERS = 40


def lark(offer: Offer) -> str:
    """For llguidance, in this process and in vLLM. It alone can hold a quote to the message's own characters."""
    # Never empty of usable characters, or the grammar could lead into a dead end.
    quotable = json.dumps({"substring_chars": offer.message[-MAX_QUOTABLE_CHARACTERS:] + "\n."})
    text = '[^"\\\\\\x00-\\x1f]'
    rules = {
        **_rules(offer, "start"),
        "quote": '"\\"" QUOTED "\\""',
        "text": '"\\"" TEXT "\\""',
        "QUOTED": f"/{text}+/ & %regex {quotable}",
        "TEXT": f"/{text}{{1,{MAX_RESPELT_CHARACTERS}}}/",
    }
    return "\n".join(f"{name}: {rule}" for name, rule in rules.items())


def gbnf(offer: Offer) -> str:
    """For llama-server. A quote is checked against the message afterwards."""
    text = '"\\"" [^"\\\\\\x00-\\x1f]+ "\\""'
    rules = {**_rules(offer, "root"), "quote": text, "text": text}
    return "\n".join(f"{name} ::= {rule}" for name, rule in rules.items())


def json_schema(offer: Offer) -> dict[str, Any]:
    """Within what OpenAI's strict mode allows: every property is required, and one left out is null."""
    actions = [
        _object({"do": {"type": "string", "enum": [verb]}, **{each.name: _property(each) for each in arguments}})
        for verb, arguments in offer.verbs.items()
    ]
    return _object({"plan": {"type": "array", "items": {"anyOf": actions}, "minItems": 1, "maxItems": MAX_ACTIONS}})


def _rules(offer: Offer, start: str) -> dict[str, str]:
    """The two grammars write these alike."""
    if offer.one_action_for:
        return {start: ' "\\n" '.join(f"({_action_on(words, offer)})" for words in offer.one_action_for)}
    actions = {verb: _action(verb, arguments) for verb, arguments in offer.verbs.items()}
    alone = [action for verb, action in actions.items() if verb in offer.alone]
    return {
        start: " | ".join([f'action ("\\n" action){{{offer.min_actions - 1},{MAX_ACTIONS - 1}}}', *alone]),
        "action": " | ".join(action for verb, action in actions.items() if verb not in offer.alone),
    }


def _action_on(words: str, offer: Offer) -> str:
    return " | ".join(
        _action(verb, [Argument("when", [words]) if each.name == "when" else each for each in arguments])
        for verb, arguments in offer.verbs.items()
        if any(each.name == "when" and words in each.words for each in arguments)
    )


def _action(verb: str, arguments: list[Argument]) -> str:
    written = [_argument(each, f"{', ' if at else ''}{each.name}=") for at, each in enumerate(arguments)]
    return " ".join([f'"{verb}("', *written, '")"'])


def _argument(argument: Argument, lead: str) -> str:
    choices = [quoted(each) for each in (*map(quoted, argument.words), *argument.codes)]
    choices += ["quote"] * argument.takes_quote + ["text"] * argument.takes_any_text
    return f"({quoted(lead)} ({' | '.join(choices)})){'?' if argument.is_optional else ''}"


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _property(argument: Argument) -> dict[str, Any]:
    text: dict[str, Any] = {"type": "string"}
    if not (argument.takes_quote or argument.takes_any_text):
        text["enum"] = [*argument.words, *argument.codes]
    return {"anyOf": [text, {"type": "null"}]} if argument.is_optional else text
