import json

import pytest
from google.adk.models import LlmRequest
from google.genai import types

from copilot.backends.errors import ModelNonsense
from copilot.backends.local.messages import Message
from copilot.evaluation import plain_llm

CALL = '{"name": "get_leave", "arguments": {"leave_id": "LV-1"}}'


@pytest.mark.parametrize(
    ("text", "calls"),
    [(f"<tool_call>\n{CALL}\n</tool_call>", 1), (f"Sure. ```json\n{CALL}```", 1), (f"<tool_call>{CALL}" * 2, 2)],
)
def test_calls_are_read_with_or_without_their_tags(text, calls):
    found = [(part.function_call.name, part.function_call.args) for part in plain_llm.parts_in(text)]
    assert found == [("get_leave", {"leave_id": "LV-1"})] * calls


def test_prose_is_the_reply():
    assert [part.text for part in plain_llm.parts_in("Which day?")] == ["Which day?"]


@pytest.mark.parametrize("text", [CALL[:-5], '{"name": 3}', '{"name": "get_leave", "arguments": [1]}'])
def test_a_broken_call_is_neither_run_nor_shown(text):
    with pytest.raises(ModelNonsense):
        plain_llm.parts_in(text)


def test_the_prompt_holds_the_tools_and_each_earlier_call_and_result():
    part = {"anyOf": [{"enum": ["morning"]}, {"type": "null"}], "default": None, "description": "Half"}
    tool = types.FunctionDeclaration(
        name="get_leave", description="Reads.", parameters_json_schema={"title": "T", "properties": {"part": part}}
    )
    request = LlmRequest(
        config=types.GenerateContentConfig(
            system_instruction="Help.", tools=[types.Tool(function_declarations=[tool])]
        ),
        contents=[
            types.Content(role="model", parts=plain_llm.parts_in(CALL)),
            types.Content(role="user", parts=[types.Part.from_function_response(name="get_leave", response={"a": 1})]),
        ],
    )
    parameters = {"properties": {"part": {"enum": ["morning"], "description": "Half"}}}
    listed = json.dumps({"name": "get_leave", "description": "Reads.", "parameters": parameters})
    assert f"<tools>\n{listed}\n</tools>" in plain_llm.system_message(request).text
    assert plain_llm.messages_in(request) == [
        Message("assistant", f"<tool_call>\n{CALL}\n</tool_call>", has_markers=True),
        Message("user", '<tool_response>\n{"a": 1}\n</tool_response>', has_markers=True),
    ]


def test_a_long_result_is_cut_to_fit_and_the_message_is_kept():
    messages = [Message("user", "Hello"), Message("user", "x" * 5000)]
    first, second = plain_llm.cut_to_fit(messages, lambda cut: sum(len(each.text) for each in cut) <= 1000)
    assert first.text == "Hello"
    assert 700 < len(second.text) <= 995
