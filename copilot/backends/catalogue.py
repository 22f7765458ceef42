"""What a remote server says about the models that it serves. Generates nothing."""

from dataclasses import dataclass
from typing import Any

import httpx2

from copilot.backends import advice
from copilot.backends.choice import ModelChoice
from copilot.backends.errors import ModelUnavailable
from copilot.backends.transport import ssl_context


@dataclass(frozen=True)
class Catalogue:
    names: list[str]
    serves_choice: bool
    context_tokens: int | None


def read_catalogue(choice: ModelChoice, timeout: float) -> Catalogue:
    if choice.kind == "gemini":
        headers = {"x-goog-api-key": choice.api_key}
    else:
        headers = {"Authorization": f"Bearer {choice.api_key or 'none'}"}
    with httpx2.Client(verify=ssl_context(), timeout=timeout, headers=headers) as client:
        try:
            return _of_gemini(client, choice) if choice.kind == "gemini" else _of_openai_compatible(client, choice)
        except httpx2.HTTPStatusError as error:
            raise advice.refused(choice, error.response.status_code, error.response.text) from None
        except httpx2.HTTPError as error:
            raise advice.unreachable(choice, error) from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ModelUnavailable(f"{choice.base_url} sent no list of models. Check COPILOT_BASE_URL.") from None


def _get(client: httpx2.Client, url: str) -> Any:
    return client.get(url).raise_for_status().json()


def _of_gemini(client: httpx2.Client, choice: ModelChoice) -> Catalogue:
    listing = _get(client, f"{choice.base_url}/v1beta/models?pageSize=1000")["models"]
    models = {model["name"].removeprefix("models/"): model for model in listing}
    return Catalogue(list(models), choice.name in models, models.get(choice.name, {}).get("inputTokenLimit"))


def _of_openai_compatible(client: httpx2.Client, choice: ModelChoice) -> Catalogue:
    # Ollama's list is null until a model is pulled.
    models = {model["id"]: model for model in _get(client, f"{choice.base_url}/models")["data"] or []}
    model = models.get(choice.name) or (models.get(f"{choice.name}:latest") if choice.kind == "ollama" else None)
    if len(models) == 1 and (only := next(iter(models.values()))).get("owned_by") == "llamacpp":
        # With one model loaded, llama-server answers to any name.
        model = only
    return Catalogue(list(models), model is not None, _context_tokens(client, choice, model) if model else None)


def _context_tokens(client: httpx2.Client, choice: ModelChoice, model: dict[str, Any]) -> int | None:
    root = choice.base_url.removesuffix("/v1")
    try:
        if model.get("owned_by") == "llamacpp":
            return int(_get(client, f"{root}/props")["default_generation_settings"]["n_ctx"]) or None
        if choice.kind == "ollama":
            # Only a loaded model has a context length.
            loaded = {entry["name"]: entry for entry in _get(client, f"{root}/api/ps")["models"]}
            return int(loaded[model["id"]]["context_length"])
        return int(model["max_model_len"])
    except (httpx2.HTTPError, ValueError, LookupError, TypeError):
        return None
