"""One planner for every host, each held by the constraint that it takes."""

import asyncio

import pytest
from django.core.exceptions import ImproperlyConfigured

from copilot import model_checks
from copilot.backends.choice import configured, uses_native_calls
from copilot.backends.errors import ModelNonsense, ModelUnavailable
from copilot.planner.choosing import choose
from copilot.planner.notation import VerbCall
from tests.copilot.backends.endpoint import CHAT, Reply, says
from tests.copilot.parsing import parsed_in

GEMINI = "/v1beta/models/gemini-2.5-flash:generateContent"
AS_JSON = '{"plan": [{"do": "book", "who": "me", "when": "Friday", "reason": null, "type": "annual"}]}'
PLAN = [VerbCall("book", {"who": "me", "when": "Friday", "type": "annual"})]


def plan():
    return asyncio.run(choose(configured(), parsed_in("PTO on Friday")))[0]


def test_vllm_and_llama_server_each_get_their_grammar_and_no_tools(endpoint):
    endpoint.on(CHAT, says('book(who=me, when="Friday", type=annual)'))
    assert plan() == PLAN
    sent = endpoint.requests[0].body
    assert sent["structured_outputs"]["grammar"].startswith("start:")
    assert sent["grammar"].startswith("root ::=")
    assert "tools" not in sent
    assert (sent["messages"][0]["role"], sent["messages"][-1]["content"]) == ("system", "PTO on Friday")


@pytest.mark.parametrize("model", ["ollama/smol", "openai/smol"])
def test_ollama_and_openai_get_a_strict_schema(endpoint, settings, model):
    settings.COPILOT_MODEL = model
    endpoint.on(CHAT, says(AS_JSON))
    assert plan() == PLAN
    sent = endpoint.requests[0].body
    assert sent["response_format"]["json_schema"]["strict"] is True
    assert not {"grammar", "structured_outputs"} & sent.keys()


def test_gemini_gets_a_schema(endpoint, settings):
    settings.COPILOT_MODEL, settings.COPILOT_BASE_URL = "gemini/gemini-2.5-flash", endpoint.url
    content = {"role": "model", "parts": [{"text": AS_JSON}]}
    endpoint.on(GEMINI, Reply({"candidates": [{"content": content, "finishReason": "STOP"}]}))
    assert plan() == PLAN
    assert "plan" in endpoint.requests[0].body["generationConfig"]["responseJsonSchema"]["properties"]


def test_a_server_that_ignores_the_grammar_gets_advice_and_nothing_runs(endpoint):
    endpoint.on(CHAT, says("Sure, I have booked Friday."))
    with pytest.raises(ModelNonsense, match="grammar or schema"):
        plan()


@pytest.mark.parametrize(
    ("model", "driver", "is_native"),
    [
        ("local", "", False),
        ("vllm/smol", "", False),
        ("ollama/smol", "", False),
        ("openai/gpt-5", "", True),
        ("gemini/gemini-2.5-flash", "", True),
        ("openai/gpt-5", "planner", False),
        ("vllm/smol", "native", True),
        ("openai/ours-leave-copilot-v2", "", False),
    ],
)
def test_the_driver_follows_the_host_unless_it_is_set(settings, model, driver, is_native):
    settings.COPILOT_MODEL, settings.COPILOT_DRIVER, settings.COPILOT_API_KEY = model, driver, "key"
    assert uses_native_calls(configured()) == is_native


@pytest.mark.parametrize(("model", "driver"), [("vllm/smol", "planer"), ("local", "native")])
def test_a_driver_that_cannot_be_is_named(settings, model, driver):
    settings.COPILOT_MODEL, settings.COPILOT_DRIVER = model, driver
    with pytest.raises(ImproperlyConfigured, match="COPILOT_DRIVER"):
        configured()


def test_a_model_tuned_for_the_last_release_is_refused_by_name(endpoint, settings):
    settings.COPILOT_MODEL = "vllm/ours-leave-copilot-v1"
    for findings in (model_checks.health(), model_checks.full_check(configured())):
        assert "ours-leave-copilot-v1 was tuned for another release" in findings[0].detail
        assert not findings[0].ok
    with pytest.raises(ModelUnavailable, match="retrain"):
        plan()
    assert endpoint.requests == []
