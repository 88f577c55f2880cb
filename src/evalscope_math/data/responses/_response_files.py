"""Responses made elsewhere: plain rows, and OpenAI and vLLM batch output."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from .._errors import DataError, excerpt
from .._messages import user_text
from ..problems import Problem, clean_text, missing_gold, read_problem
from ..tables import Columns, Fields, Row, read_rows
from ._choices import response_from_choice
from ._finish_reasons import is_cut_off
from ._records import MISSING, Entry, GradedResponse, Response, ResponseSet

_FLAGS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False, "": False, "none": False}


def read_requests(path: Path) -> dict[str, str]:
    """The prompt of each `custom_id` in a batch input file."""
    prompts = {}
    for where, values, _ in read_rows(path):
        body = values.get("body")
        if "custom_id" not in values or not isinstance(body, dict):
            raise DataError(f"{where}: not a batch request, which has a custom_id and a body")
        prompt = body.get("messages") or body.get("input") or body.get("prompt") or ""
        prompts[str(values["custom_id"])] = clean_text(user_text(prompt) if isinstance(prompt, list) else str(prompt))
    return prompts


def unanswered_requests(path: Path, prompts: Mapping[str, str], parts: Sequence[ResponseSet]) -> ResponseSet:
    """The requests that none of the parts answers, as missing responses. Read it after them."""
    waiting = dict(prompts)

    def tick_off(responses: Iterator[Entry]) -> Iterator[Entry]:
        for response in responses:
            waiting.pop(response.problem.source_id, None)
            yield response

    def missing() -> Iterator[Entry]:
        for custom_id, prompt in waiting.items():
            yield Entry(
                f"{path}, request {custom_id}",
                Problem(custom_id, prompt, "", source_id=custom_id),
                MISSING,
                request=custom_id,
            )

    for part in parts:
        part.responses = tick_off(part.responses)
    return replace(parts[-1], responses=missing())


def entries_from_rows(
    rows: Iterable[Row], origin: ResponseSet, columns: Columns, needs_gold: bool, prompts: Mapping[str, str]
) -> Iterator[Entry]:
    for row in rows:
        is_batch = "custom_id" in row.values
        if is_batch:  # its `id` names the request, not the problem
            row.values.pop("id", None)
            if row.values.get("error"):
                row.values.setdefault("response", None)
        fields = columns.of(row)
        if not fields.has("response"):
            raise fields.absent("response")
        problem = read_problem(fields)
        if not problem.text and (prompt := prompts.get(problem.source_id) or clean_text(user_text(_messages(row)))):
            problem = replace(problem, text=prompt)
        if needs_gold and not problem.gold:
            raise _no_gold(fields, is_batch)
        if not problem.key:
            problem = replace(problem, id=row.where)
        try:
            outcomes, model = _outcomes(fields, is_batch)
        except (AttributeError, TypeError):
            raise DataError(f"{row.where}: cannot read a response from {excerpt(fields.value('response'))}") from None
        if model and origin.model not in ("", model):
            raise DataError(
                f"{row.where}: responses of both {origin.model!r} and {model!r}; grade each model's file on its own"
            )
        origin.model = model or origin.model
        for outcome in outcomes:
            yield Entry(
                row.where, problem, outcome, request=str(row.values["custom_id"]) if is_batch else "", repeat=model
            )


def _no_gold(fields: Fields, is_batch: bool) -> DataError:
    if fields.has("gold"):
        return missing_gold(fields)
    cause = f"{fields.row.where}: batch output has no golds" if is_batch else missing_gold(fields)
    return DataError(f"{cause}; --benchmark and --data take the golds from the benchmark's own file")


def _messages(row: Row) -> list[Any]:
    messages = row.values.get("messages")
    return messages if isinstance(messages, list) else []


def _outcomes(fields: Fields, is_batch: bool) -> tuple[list[Response | GradedResponse], str]:
    """The row's replies, and the model that it names."""
    value, model = fields.value("response"), fields.text("model")
    if is_batch and (
        fields.row.values.get("error") or (isinstance(value, dict) and str(value.get("status_code", 200)) != "200")
    ):
        return [MISSING], ""
    if isinstance(value, dict):
        value = value.get("body") or value
        model = model or str(value.get("model") or "")
        value = [_as_choice(value)] if "output" in value else value.get("choices", [value])
    if not isinstance(value, list):
        value = [value]
    elif any(isinstance(item, dict) and item.get("role") in ("user", "system") for item in value):
        value = value[-1:] if value[-1].get("role") == "assistant" else []
    elif value and all(isinstance(item, dict) and "type" in item and "role" not in item for item in value):
        value = [{"content": value}]
    flags = _cut_off_flags(fields, len(value))
    return [_reply(item, flag) for item, flag in zip(value, flags, strict=True)] or [MISSING], model


def _as_choice(response: dict[str, Any]) -> dict[str, Any]:
    """The output of OpenAI's Responses API, in the shape of a chat completion's choice."""
    items = response["output"]
    return {
        "content": [part for item in items if item.get("type") == "message" for part in item.get("content") or ()],
        "tool_calls": [item for item in items if item.get("type") == "function_call"],
        "finish_reason": (response.get("incomplete_details") or {}).get("reason"),
    }


def _reply(item: Any, truncated: bool | None) -> Response:
    if isinstance(item, str):
        return Response(item, truncated, len(item))
    if isinstance(item, list) or (
        isinstance(item, dict) and not item.keys() & {"message", "content", "text", "tool_calls"}
    ):
        raise TypeError
    reply = response_from_choice(item if isinstance(item, dict) else {"content": item})
    return reply._replace(truncated=reply.truncated if truncated is None else bool(reply.truncated or truncated))


def _cut_off_flags(fields: Fields, count: int) -> list[bool | None]:
    if not fields.has("finish_reason") and not fields.has("truncated"):
        return [None] * count
    field = "finish_reason" if fields.has("finish_reason") else "truncated"
    value = fields.value(field)
    values = value if isinstance(value, list) else [value] * count
    if len(values) != count:
        raise DataError(f"{fields.row.where}: {len(values)} values of {field} for {count} responses")
    if field == "finish_reason":
        return list(map(is_cut_off, values))
    try:
        return [_FLAGS[str(flag).strip().lower()] for flag in values]
    except KeyError:
        raise DataError(f"{fields.row.where}: truncated must be true or false, not {excerpt(value)}") from None
