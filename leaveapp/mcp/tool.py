"""What a tool is: its arguments, its result, and the function between them."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypedDict, get_type_hints

import mcp_types as types
from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from approvals.actor import Actor
from leaveapp.mcp.arguments import Arguments


class Done(TypedDict, total=False):
    """What a write leaves behind. It is stored under the call's key, and each result is made from it."""

    leave_id: str
    receipt: str
    # An approval that the write opened and does not wait for.
    workflow_id: str
    # An approval that the write waits for.
    question_id: str


@dataclass(frozen=True)
class Tool:
    """Named and described by its function, whose `given` parameter declares the arguments."""

    run: Callable[[Actor, Any], Any]
    # Makes a write's result. A read has none: its function returns the result itself.
    present: Callable[[Actor, Done], BaseModel] | None = None
    destructive: bool = False
    idempotent: bool = False

    @property
    def name(self) -> str:
        return self.run.__name__

    @property
    def read_only(self) -> bool:
        return self.present is None

    @cached_property
    def arguments(self) -> type[Arguments]:
        declared: type[Arguments] = get_type_hints(self.run)["given"]
        return declared

    @cached_property
    def listing(self) -> types.Tool:
        result: type[BaseModel] = get_type_hints(self.present or self.run)["return"]
        return types.Tool(
            name=self.name,
            title=self.name.replace("_", " ").strip().capitalize(),
            description=" ".join((inspect.getdoc(self.run) or "").split()),
            input_schema=self.arguments.model_json_schema(schema_generator=_ArgumentSchema),
            output_schema=result.model_json_schema(schema_generator=_UntitledSchema, mode="serialization"),
            annotations=types.ToolAnnotations(
                read_only_hint=self.read_only,
                destructive_hint=self.destructive,
                idempotent_hint=self.read_only or self.idempotent,
                open_world_hint=False,
            ),
        )


class _UntitledSchema(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        return {key: value for key, value in super().model_schema(schema).items() if key != "title"}


class _ArgumentSchema(_UntitledSchema):
    """An optional argument is just one that is not required. Models and their servers trip on unions with null."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return super().default_schema(schema) if schema.get("default") else self.generate_inner(schema["schema"])
