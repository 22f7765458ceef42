"""Rewrites what each turn noticed and planned, and the model's action lines, for the table of verbs."""

import json
import re

from django.db import migrations

VERBS = {"policy": "rule", "people": "manager", "chat": "other", "return_early": "change"}
KEPT = ("message", "people", "cover", "leave_type", "leave_id", "status", "text")


def rewrite_turns(apps, schema_editor):
    turns = apps.get_model("copilot", "Turn").objects
    before = None
    for turn_id in list(turns.exclude(noticed={}).order_by("conversation", "id").values_list("id", flat=True)):
        turn = turns.defer("events").get(id=turn_id)
        before = before if before and before.conversation_id == turn.conversation_id else None
        for call in turn.model_calls.all() if turn.plan else []:
            call.output = [{"text": _lines(call.output[0]["text"], turn.noticed["types"])}]
            call.save(update_fields=["output"])
        turn.noticed = _noticed(turn.noticed, before)
        turn.plan = [_step(intent, turn) for intent in turn.plan]
        turn.save(update_fields=["noticed", "plan"])
        before = turn


def _lines(text, types):
    for each in types:
        text = text.replace(f"type={json.dumps(each['words'], ensure_ascii=False)}", f"type={each['code']}")
    return re.sub(r"^\w+", lambda verb: VERBS.get(verb[0], verb[0]), text, flags=re.MULTILINE)


def _days(whens):
    own = ("text", "position", "problem", "rejected")
    return [{name: when[name] for name in own} | {"stretches": [when]} for when in whens if when]


def _noticed(old, before):
    days = _days(old["whens"])
    situation = {
        "earlier_verb": before.plan[-1]["verb"] if before and before.plan else "",
        "asked": [""] * len(before.questions) if before else [],
    }
    return {name: old[name] for name in ("message", "types", "people", "leave_ids", "statuses", "type_names")} | {
        "now": f"{old['today']}T00:00:00",
        "caller": {"employee_id": old["caller_id"], "approves": True},
        "situation": situation,
        "days": days,
        "days_beside": _days(old["corrections"]),
        "days_past": days,
    }


def _step(intent, turn):
    """Its calls are stored already, so none is made again. An open question can still be answered."""
    asked = ["days", *([] if intent["leave_type"] else ["type"])] if turn.questions else []
    if any(choice.startswith("LV-") for each in turn.questions for choice in each["choices"]):
        asked = ["leave"]
    return {name: intent[name] for name in KEPT} | {
        "verb": VERBS.get(intent["verb"], intent["verb"]),
        "said_at": turn.noticed["now"],
        "who": "unknown" if intent["who"] == "other" else intent["who"],
        "days": _days([intent["when"]]),
        "other_days": _days([intent["old_when"]]),
        "named_types": [code for code in (intent["old_type"], intent["leave_type"]) if code],
        "options": {"announce": "yes"} if intent["announce"] else {},
        "asked": asked,
        "discussed": [intent["when"]] if intent["when"] and intent["when"]["first"] else [],
        "is_done": True,
    }


class Migration(migrations.Migration):
    dependencies = [("copilot", "0003_discarded_drafts")]

    operations = [migrations.RunPython(rewrite_turns)]
