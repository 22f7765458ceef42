"""The arguments that verbs share. Where there is nothing to choose, code supplies the value and no token is spent."""

from copilot.agent.inference import TYPE_FOR
from copilot.agent.noticing import Noticed
from copilot.planner.steps import days_in
from copilot.planner.verb import NOT_SAID, Argument, Reading

REASON = Argument("reason", is_optional=True, takes_quote=True)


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
