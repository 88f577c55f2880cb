"""What a failed request means: whether it is worth sending again, and what the user can do about it."""

import re
import time
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from enum import Enum, auto
from typing import Any

from ...data import DataError
from ...data.responses import Finish, finish_of_output, stated_reason

_TOO_LONG = re.compile(r"context|max_(?:\w+_)?tokens|max_model_len|input length|too many tokens|too long", re.I)
_NO_CREDIT = re.compile(
    r"insufficient[_ ](?:quota|balance|credit|funds)|exceeded[_ ](?:your )?current[_ ]quota|quota[_ ](?:is )?exhausted"
    r"|billing_hard_limit|credit balance|余额不足",
    re.I,
)
# Gemini and DashScope call their limits by the minute a quota too.
_BY_THE_MINUTE = re.compile(r"allocated quota|retry in|try again in|per.?minute", re.I)
_STATUS_IN_A_REPLY = re.compile(r"no choices.*'code': '?([45]\d\d)\b")
_NO_CONNECTION = {"ConnectError", "ConnectTimeout", "UnsupportedProtocol", "ProxyError", "InvalidURL"}


class Kind(Enum):
    UNREACHABLE = auto()
    NOT_FOUND = auto()
    NO_ACCESS = auto()
    RATE_LIMITED = auto()
    PASSING = auto()
    """A fault of the server or the network."""
    GARBLED = auto()
    REJECTED = auto()
    """This request, at least, will not be answered."""

    @property
    def may_pass(self) -> bool:
        return self in (Kind.PASSING, Kind.GARBLED, Kind.UNREACHABLE)


@dataclass(frozen=True)
class Failure:
    kind: Kind
    cause: str
    cure: str
    retry_after: float | None = None


SHORTER_LIMIT = (
    "The prompt and max_tokens together must fit the model's context: lower max_tokens, leave it out to get all "
    "the room there is, or serve a longer context."
)
_SEE_THE_SERVER = "See the server's log."


def failure_of_error(error: Exception) -> Failure:
    """The clients of OpenAI, Anthropic and LiteLLM have classes of their own, but the same attributes."""
    gateway = _STATUS_IN_A_REPLY.search(str(error))
    status = int(gateway[1]) if gateway else getattr(error, "status_code", None)
    if not isinstance(status, int):
        return _without_a_status(error)
    cause, whole = f"HTTP {status}: {_server_message(error)}", f"{error} {getattr(error, 'body', '')}"
    if status == 402 or (_NO_CREDIT.search(whole) and not _BY_THE_MINUTE.search(whole)):
        return Failure(Kind.NO_ACCESS, cause, "The account's quota or credit is used up: add to it.")
    if status in (401, 403):
        kind = Kind.NO_ACCESS if status == 401 else Kind.REJECTED  # a gateway may forbid a single prompt
        return Failure(kind, cause, "Check --api-key, and that the key may use this model.")
    if status in (404, 405, 501):
        return Failure(Kind.NOT_FOUND, cause, "Check --model and --api-url, which usually ends in /v1.")
    if status == 429 and "request too large" in whole.lower():
        return Failure(Kind.REJECTED, cause, "One request is over the account's rate limit: lower max_tokens.")
    if status in (429, 529):
        return Failure(Kind.RATE_LIMITED, cause, "Wait until the limit is lifted.", _retry_after(error))
    if status in (408, 409) or status >= 500:
        return Failure(Kind.PASSING, cause, _SEE_THE_SERVER, _retry_after(error))
    return Failure(Kind.REJECTED, cause, SHORTER_LIMIT if _TOO_LONG.search(whole) else "Change what it objects to.")


def failure_of_output(output: dict[str, Any]) -> Failure | None:
    """A reply can be a failure too. It is not sent again unasked, which would favour short responses."""
    try:
        if finish_of_output(output) is not Finish.FAILED:
            return None
    except DataError as error:
        return Failure(Kind.REJECTED, str(error), "Upgrade evalscope-math, or report the reason to its makers.")
    if output.get("error") or not output["choices"]:
        return Failure(Kind.REJECTED, _one_line(output.get("error") or "the reply is empty"), _SEE_THE_SERVER)
    reason = stated_reason(output)
    if reason == "model_length":
        return Failure(Kind.REJECTED, _one_line(output["choices"][0]["message"]["content"]), SHORTER_LIMIT)
    return Failure(Kind.REJECTED, f"the server ended the response with the finish reason {reason!r}", _SEE_THE_SERVER)


def _without_a_status(error: Exception) -> Failure:
    origin = error.__cause__ or error
    name = type(origin).__name__
    cause = _one_line(f"{name}: {origin}")
    if name in _NO_CONNECTION:
        return Failure(Kind.UNREACHABLE, f"no connection ({cause})", "Check --api-url, and that the server is up.")
    if "Timeout" in name:
        return Failure(Kind.PASSING, cause, "Raise the generation config's timeout, or leave it out.")
    if isinstance(origin, ValueError | RuntimeError | AttributeError | TypeError | LookupError):
        return Failure(Kind.GARBLED, f"the reply is not a whole completion ({cause})", "Check --api-url and its log.")
    return Failure(Kind.PASSING, cause, _SEE_THE_SERVER)


def _server_message(error: Exception) -> str:
    body = getattr(error, "body", None)
    while isinstance(body, dict) and (inner := body.get("message") or body.get("error") or body.get("detail")):
        body = inner
    return _one_line(body or error)


def _one_line(text: object) -> str:
    return "".join(filter(str.isprintable, " ".join(str(text).split())[:500])).rstrip(".")


def _retry_after(error: Exception) -> float | None:
    """In seconds. The header holds a number or a date."""
    headers = getattr(getattr(error, "response", None), "headers", None) or {}
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        value = headers.get(name, "")
        if value.replace(".", "", 1).isdecimal():
            return float(value) * unit
        if date := parsedate_tz(value):
            return max(0.0, mktime_tz(date) - time.time())
    return None
