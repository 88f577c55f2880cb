"""A row's cells -> its responses, each with its finish, token count and the harness's verdict."""

import re
from contextlib import suppress
from typing import Any

from .._errors import DataError, excerpt
from ..tables import Fields, dig
from ._choices import response_from_choice
from ._finish_reasons import Finish, finish_of
from ._records import MISSING, GradedResponse, Response

_FLAGS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False, "": None, "none": None}
_VERDICTS = _FLAGS | {"correct": True, "incorrect": False, "wrong": False}
_REASON_NAME = re.compile(r"[A-Za-z_]+")
_THOUSANDS_MARK = re.compile(r"[,.'\s](?=\d{3}(?!\d))")
_DETAILS = ("finish_reason", "truncated", "tokens", "reasoning")

Outcome = Response | GradedResponse


def outcomes_of(fields: Fields, *, is_batch: bool) -> list[Outcome]:
    """A failed request is `MISSING`."""
    value, values = fields.value("response"), fields.row.values
    if values.get("error") and (is_batch or not value):
        return [MISSING]
    if isinstance(value, str) and not any(map(fields.has, _DETAILS)) and "usage" not in values:
        return [Response(value, None, len(value))]
    usage = values.get("usage")
    try:
        if isinstance(value, dict):
            if str(value.get("status_code", 200)) != "200":
                return [MISSING]
            value = value.get("body") or value
            if value.get("error"):
                return [MISSING]
            usage = value.get("usage") or usage
            value = [_as_choice(value)] if "output" in value else value.get("choices", [value])
        replies = _replies(value)
        tokens = fields.value("tokens") or (usage and (dig(usage, "completion_tokens") or dig(usage, "output_tokens")))
        details = (
            _finishes(fields, len(replies)),
            _for_each(fields, "truncated", len(replies)),
            _token_counts(tokens, len(replies)),
            _for_each(fields, "reasoning", len(replies)),
        )
        return [_outcome(*reply) for reply in zip(replies, *details, strict=True)] if replies else [MISSING]
    except DataError as error:
        raise DataError(f"{fields.row.where}: {str(error).removeprefix(f'{fields.row.where}: ')}") from None
    except (AttributeError, TypeError):
        raise DataError(
            f"{fields.row.where}: cannot read a response from {excerpt(fields.value('response'))}"
        ) from None


def harness_verdicts(fields: Fields, count: int) -> list[bool | None]:
    """They are only shown, so a column that holds something else is no reason to stop."""
    value = fields.value("verdict")
    values = value if isinstance(value, list) else [value]
    return list(map(_verdict, values)) if len(values) == count else [None] * count


def _verdict(value: object) -> bool | None:
    spelled = str(value).strip().lower()
    if spelled in _VERDICTS:
        return _VERDICTS[spelled]
    with suppress(ValueError):
        return float(spelled) >= 1  # a reward below 1 is for the format alone
    return None


def _replies(value: Any) -> list[Any]:
    """A list holds repeats, unless it is a conversation or the parts of one message."""
    if not isinstance(value, list):
        return [value]
    if any(isinstance(item, dict) and item.get("role") in ("user", "system") for item in value):
        return value[-1:] if value[-1].get("role") == "assistant" else []
    if value and all(isinstance(item, dict) and "type" in item and "role" not in item for item in value):
        return [{"content": value}]
    return value


def _as_choice(response: dict[str, Any]) -> dict[str, Any]:
    """The output of OpenAI's Responses API, in the shape of a chat completion's choice."""
    items = response["output"]
    return {
        "content": [part for item in items if item.get("type") == "message" for part in item.get("content") or ()],
        "tool_calls": [item for item in items if item.get("type") == "function_call"],
        "finish_reason": dig(response, "incomplete_details.reason") or response.get("status"),
    }


def _outcome(reply: Any, finish: Finish | None, flag: Any, tokens: int | None, reasoning: Any) -> Outcome:
    if isinstance(reply, list) or (
        isinstance(reply, dict) and not reply.keys() & {"message", "content", "text", "tool_calls"}
    ):
        raise TypeError
    if isinstance(reply, dict):
        own = dig(reply, "meta_info.finish_reason") or reply.get("finish_reason")
        finish = finish_of(own) or finish or _finish_of_stop(reply.get("stop_reason"))
        tokens = tokens or _count(dig(reply, "meta_info.completion_tokens") or reply.get("token_ids"))
    if finish is Finish.FAILED:
        return MISSING
    if (spelled := str(flag).strip().lower()) not in _FLAGS:
        raise DataError(f"truncated must be true or false, not {excerpt(flag)}")
    truncated = _FLAGS[spelled] if finish is None else finish is Finish.CUT_OFF or bool(_FLAGS[spelled])
    if isinstance(reply, str) and not reasoning:
        return Response(reply, truncated, len(reply), tokens)
    choice = reply if isinstance(reply, dict) else {"content": reply, "reasoning_content": reasoning}
    return response_from_choice(choice, tokens)._replace(truncated=truncated)


def _finishes(fields: Fields, count: int) -> list[Finish | None]:
    is_stop = fields.has("finish_reason") and fields.column("finish_reason").lower().startswith("stop")
    return list(map(_finish_of_stop if is_stop else finish_of, _for_each(fields, "finish_reason", count)))


def _finish_of_stop(reason: object) -> Finish | None:
    """vLLM's `stop_reason` is the token or the text that the model stopped at; Anthropic's is a finish reason."""
    return finish_of(reason) if not reason or _REASON_NAME.fullmatch(str(reason)) else Finish.FINISHED


def _for_each(fields: Fields, field: str, count: int) -> list[Any]:
    value = fields.value(field)
    if not isinstance(value, list):
        return [value] * count
    if count and len(value) != count:
        raise DataError(f"{len(value)} values of {field} for {count} responses")
    return value


def _token_counts(value: Any, count: int) -> list[int | None]:
    """One number for several responses is their sum, which says nothing about each."""
    if isinstance(value, list) and len(value) == count:
        return list(map(_count, value))
    return [_count(value)] if count == 1 else [None] * count


def _count(tokens: Any) -> int | None:
    """From a number, or from the tokens themselves."""
    if isinstance(tokens, list):
        return len(tokens) or None
    spelled = _THOUSANDS_MARK.sub("", str(tokens).strip()).removesuffix(".0")
    return (int(spelled) or None) if spelled.isdecimal() and len(spelled) < 10 else None
