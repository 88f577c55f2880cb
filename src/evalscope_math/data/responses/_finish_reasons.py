"""Why a server stopped writing."""

from collections.abc import Mapping
from enum import Enum
from typing import Any

from .._errors import DataError, excerpt


class Finish(Enum):
    """A response was finished or cut off. What a failed request returns is not the model's response at all."""

    FINISHED = "finished"
    CUT_OFF = "cut off"
    FAILED = "failed"


_REASONS = {
    Finish.FINISHED: (
        "stop eos eos_token end end_turn stop_sequence stop_token stopped complete completed finished normal "
        "tool_calls tool_call tool_use function_call"
    ),
    Finish.CUT_OFF: (
        "length max_length max_tokens max_new_tokens max_output_tokens max_completion_tokens token_limit truncated "
        "incomplete model_length context_length model_context_window_exceeded repetition"
    ),
    Finish.FAILED: (
        "abort aborted cancelled canceled error failed timeout network_error insufficient_system_resource "
        "content_filter content_filtered guardrail_intervened refusal safety sensitive recitation prohibited_content "
        "blocklist malformed_function_call pause_turn"
    ),
}
_FINISHES = {reason: finish for finish, reasons in _REASONS.items() for reason in reasons.split()}
_NOT_STATED = ("", "none", "null", "nan", "unknown")  # the last is EvalScope's and inspect_ai's word for it


def finish_of(reason: object) -> Finish | None:
    """Sort a finish reason. None means that none is stated, and one that is not known raises `DataError`."""
    if isinstance(reason, Mapping) and "type" in reason:  # SGLang
        reason = reason["type"]
    name = str(reason).strip().lower()
    if name in _NOT_STATED:
        return None
    if name not in _FINISHES:
        raise DataError(f"the finish reason {excerpt(reason)} is not known to mean finished, cut off or failed")
    return _FINISHES[name]


def stated_reason(output: Mapping[str, Any]) -> object:
    """The finish reason in EvalScope's `model_output`, which sets aside those that EvalScope does not know."""
    set_aside = (output.get("metadata") or {}).get("finish_reasons") or {}
    return set_aside.get("0") or output["choices"][0].get("stop_reason")


def finish_of_output(output: Mapping[str, Any]) -> Finish | None:
    """Sort EvalScope's `model_output`.

    EvalScope turns a request that was rejected for its length into a cut-off reply whose text is the server's error.
    Unlike a real reply, it has neither an id nor a token count.
    """
    if output.get("error") or not output["choices"]:
        return Finish.FAILED
    reason = stated_reason(output)
    if reason == "model_length" and not output.get("id") and not output.get("usage"):
        return Finish.FAILED
    return finish_of(reason)
