"""The arguments that verbs share. Where there is nothing to choose, code supplies the value and no token is spent."""

import re

from copilot.language.parsing import Noticed
from copilot.language.type_inference import TYPE_FOR
from copilot.planner.steps import days_in
from copilot.planner.verb import NOT_SAID, Argument, Reading

REASON = Argument("reason", is_optional=True, takes_quote=True)


_ASKS = re.compile(
    r"[?？嗎呢幾誰哪查列看]|多少|什麼|怎|是否|能否|有沒有|夠不夠|剩|餘|規定|進度|狀態|假設|建議|划算"
    r"|\b(what|how|when|who|which|where|why|show|list|check|tell|find|see|know|any\w*|whos|left|status|balance|best|enough)\b"
    r"|(\A|[,.] )(is|are|was|were|do|does|did|has|have|would|will)\b",
    re.IGNORECASE,
)
_SUPPOSES = re.compile(r"\A(just )?(if|suppos\w+|say|what if)\b|假設|假如|如果", re.IGNORECASE)


def may_be_a_question(noticed: Noticed) -> bool:
    """A type and its days, with nothing that asks, is no question."""
    is_complete = any(each.is_outright for each in noticed.types) and any(w.first or w.problem for w in noticed.whens)
    return not is_complete or _asks(noticed)


def may_be_about_others(noticed: Noticed) -> bool:
    """ "I can't come on Thursday" does not ask who is away."""
    return bool(noticed.people or noticed.departments or noticed.names_the_team or not noticed.days) or _asks(noticed)


def _asks(noticed: Noticed) -> bool:
    is_a_follow_up = noticed.situation.earlier_verb not in ("", "book", "change", "other")
    return is_a_follow_up or bool(_ASKS.search(noticed.message))


def asks_how_things_are(noticed: Noticed) -> bool:
    """And not how they would be, after some leave that is only supposed."""
    names_an_amount = any(each.days or each.weeks or each.first != each.last for each in noticed.whens)
    return may_be_a_question(noticed) and not (names_an_amount and _SUPPOSES.search(noticed.message))


def day_words(noticed: Noticed, reading: Reading = "ahead") -> list[str]:
    return list(dict.fromkeys(each.text for each in days_in(noticed, reading) if not each.rejected))


def names(noticed: Noticed) -> list[str]:
    return list(dict.fromkeys(person.called for person in noticed.people))


def named_types(noticed: Noticed) -> list[str]:
    return list(dict.fromkeys(mention.code for mention in noticed.types))


def who(noticed: Noticed, *codes: str) -> Argument:
    """A quote is someone who is not among the employees, and must not be taken for the user."""
    return Argument("who", names(noticed), codes or ["me"], takes_quote=True)


def colleague(noticed: Noticed) -> Argument:
    return Argument("to", names(noticed), [NOT_SAID])


def when_if_several(noticed: Noticed) -> list[Argument]:
    words = day_words(noticed)
    return [Argument("when", words, [NOT_SAID])] if len(words) > 1 else []


def type_if_several(noticed: Noticed) -> list[Argument]:
    codes = named_types(noticed)
    return [Argument("type", codes=[*codes, NOT_SAID])] if len(codes) > 1 else []


def reason_and_type(noticed: Noticed) -> list[Argument]:
    """A type that is named outright is kept. Otherwise the model quotes the reason first, and infers from it."""
    named = list(dict.fromkeys(mention.code for mention in noticed.types if mention.is_outright))
    hinted = [code for code in named_types(noticed) if code not in named]
    if named:
        return [REASON, Argument("type", codes=named if len(day_words(noticed)) < 2 else [*named, *hinted])]
    causes = [cause for cause, code in TYPE_FOR.items() if code in noticed.type_names]
    codes = [*causes, *noticed.type_names, NOT_SAID]
    return [Argument("reason", codes=[NOT_SAID], takes_quote=True), Argument("type", codes=codes)]


def any_type(noticed: Noticed) -> Argument:
    return Argument("type", codes=[*noticed.type_names, NOT_SAID])


def which_leave(noticed: Noticed) -> list[Argument]:
    ids = [Argument("id", noticed.leave_ids)] if len(noticed.leave_ids) > 1 else []
    return [who(noticed), *ids, *when_if_several(noticed), *type_if_several(noticed)]
