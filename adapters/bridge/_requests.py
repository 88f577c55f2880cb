"""Send a benchmark's requests. Each gives the model's own response, or raises `RequestError`."""

import copy
import re
import threading
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from evalscope.api.model import Model
from evalscope.config import REMOTE_API_EVAL_TYPES, TaskConfig
from evalscope.utils import get_logger, get_secret_value

from ...data import DataError
from ._failures import SHORTER_LIMIT, Failure, Kind, failure_of_error, failure_of_output
from ._generation import Generation
from ._pace import Pace

logger = get_logger()

_TIMEOUT_SECONDS = 24 * 3600.0  # a long response may also wait in the server's queue behind hundreds of others
_CONNECT_SECONDS = 8.0
_RATE_LIMIT_PATIENCE_SECONDS = 3600.0
_QUICK_PAUSES = (0.5, 1.0)
_LONGEST_PAUSE = 60.0
_SECRET_IN_A_URL = re.compile(r"(?<=://)[^/]*@|\?.*")


class RequestError(DataError):
    """`stops_the_run` is false where the user asked to count a failed request as missing."""

    def __init__(self, message: str, stops_the_run: bool = True) -> None:
        super().__init__(message)
        self.stops_the_run = stops_the_run


class Sender:
    """Takes the place of two layers of retries, EvalScope's and its client library's, for our benchmarks alone."""

    def __init__(self, task: TaskConfig, generation: Generation) -> None:
        self._task, self._generation = task, generation
        self._stopped, self._lock = threading.Event(), threading.Lock()
        self._pace = Pace(self._stopped)
        self._model: Model | None = None
        self._reason_to_stop = "the run has stopped"
        self.limit_was_rejected = False
        self._answers = 0
        self._asking: set[int] = set()  # the threads whose request is on its way
        self._seems_down = False  # all of one request's attempts failed, and no other was answered meanwhile
        self._limited_since: float | None = None
        self._warned_of: set[Kind] = set()
        self._surveyed = False
        self._served: list[str] | None = None

    def stop(self) -> None:
        """Release the requests that wait to be sent. Those on their way still arrive, and are saved."""
        self._stopped.set()

    def send(self, model: Model, repeat: int, ask: Callable[[Model], Any]) -> Any:
        """`ask` makes the request with the model that it is given."""
        model = self._configured(model, repeat)
        is_remote = self._task.eval_type in REMOTE_API_EVAL_TYPES or hasattr(model.api, "client")
        pauses, answers_before = self._pauses(), self._answers
        while True:
            sent_at = self._pace.wait()
            if self._stopped.is_set():
                raise RequestError(self._reason_to_stop)
            try:
                result = self._ask(model, ask)
            except Exception as error:  # each client library has exceptions of its own
                if not is_remote:
                    raise
                failure = failure_of_error(error)
            else:
                output = getattr(result, "output", result)  # an agent's result wraps its last output
                if failed := failure_of_output(output.model_dump(exclude={"choices": {"__all__": {"logprobs"}}})):
                    self._give_up(model, failed)
                self._answers, self._seems_down, self._limited_since = self._answers + 1, False, None
                return result
            pause = self._pause_after(model, failure, sent_at, pauses)
            if pause is None:
                self._seems_down |= failure.kind.may_pass and self._answers == answers_before
                self._give_up(model, failure)
            self._warn_once(failure)
            self._stopped.wait(pause)

    def _ask(self, model: Model, ask: Callable[[Model], Any]) -> Any:
        self._asking.add(threading.get_ident())
        try:
            return ask(model)
        finally:
            self._asking.discard(threading.get_ident())

    def _configured(self, model: Model, repeat: int) -> Model:
        with self._lock:
            if self._model is None:
                self._model = _without_retries(model.generate.__self__, self._task)  # the one behind a lazy stand-in
        configured = copy.copy(self._model)
        config = configured.config = self._generation.config(repeat)
        config.retries = 1
        if config.timeout is None and not hasattr(configured.api, "client"):
            config.timeout = _TIMEOUT_SECONDS
        if type(configured.api).__name__ == "ModelScopeAPI":
            from ._checkpoint import CheckpointRequest

            fills_context = self._generation.has_default_limit
            configured.api = CheckpointRequest(configured.api, seed=config.seed, fills_context=fills_context)
        elif type(configured.api).__name__ in ("OpenAIResponsesAPI", "AnthropicCompatibleAPI"):
            configured.api = _keeping_the_finish_reason(configured.api)
        return configured

    def _pauses(self) -> Iterator[float]:
        yield from _QUICK_PAUSES
        config = self._generation.config(0)
        for attempt in range((config.retries or 1) - 1):
            yield min(_LONGEST_PAUSE, (config.retry_interval or 0) * 2 ** min(attempt, 10))

    def _pause_after(self, model: Model, failure: Failure, sent_at: float, pauses: Iterator[float]) -> float | None:
        """How long to wait before the next attempt, or None if there is to be none."""
        wanted = failure.retry_after or 0
        if failure.kind is Kind.RATE_LIMITED:
            since = self._limited_since = self._limited_since or sent_at
            if sent_at + wanted - since > _RATE_LIMIT_PATIENCE_SECONDS:
                return None
            self._pace.slow_down(sent_at, failure.retry_after)
            return wanted
        if not failure.kind.may_pass or self._seems_down or self._is_wrong_endpoint(model, failure):
            return None
        pause = next(pauses, None)
        return None if pause is None else max(pause, min(wanted, _LONGEST_PAUSE))

    def _is_wrong_endpoint(self, model: Model, failure: Failure) -> bool:
        """Whether no request at all can succeed, so that there is nothing to wait for or to count as missing."""
        if self._answers:
            return False
        if failure.kind in (Kind.UNREACHABLE, Kind.GARBLED):
            return self._served_models(model) is None
        return failure.kind in (Kind.NOT_FOUND, Kind.NO_ACCESS) and not self._another_is_answered()

    def _another_is_answered(self) -> bool:
        """A refusal comes back sooner than a response, so wait for the requests that went out with it."""
        while True:
            were_asking = bool(self._asking)
            if self._stopped.wait(_QUICK_PAUSES[0]) or self._answers or not (were_asking or self._asking):
                return bool(self._answers)

    def _served_models(self, model: Model) -> list[str] | None:
        """The names that the server lists: none if it has no list, and None if what answers is no such server."""
        with self._lock:
            if not self._surveyed:
                self._surveyed = True
                try:
                    self._served = list(served_models(model))
                except Exception as error:
                    self._served = [] if hasattr(error, "status_code") or not hasattr(model.api, "client") else None
        return self._served

    def _warn_once(self, failure: Failure) -> None:
        if failure.kind not in self._warned_of:
            self._warned_of.add(failure.kind)
            action = "Slowing down" if failure.kind is Kind.RATE_LIMITED else "Trying again"
            logger.warning(f"{action} after {self._without_the_key(failure.cause)}.")

    def _give_up(self, model: Model, failure: Failure) -> NoReturn:
        self.limit_was_rejected |= failure.cure == SHORTER_LIMIT
        url = url_without_secrets(str(self._task.api_url or model.api.base_url or ""))
        lines = [f"a request for the model {model.name!r}{f' at {url}' if url else ''} failed: {failure.cause}."]
        if failure.kind is Kind.NOT_FOUND and (served := self._served_models(model)):
            lines.append(f"The server has {', '.join(map(repr, served[:8]))}{', ...' if served[8:] else '.'}")
        message = self._without_the_key("\n".join([*lines, failure.cure]))
        stops_the_run = not self._task.ignore_errors or self._is_wrong_endpoint(model, failure)
        if stops_the_run and not self._stopped.is_set():
            self._reason_to_stop = message
            self.stop()
        raise RequestError(message, stops_the_run) from None

    def _without_the_key(self, message: str) -> str:
        key = self._model.api.api_key if self._model else None
        return message.replace(key, "***") if isinstance(key, str) and len(key) > 5 else message


def served_models(model: Model) -> dict[str, int | None]:
    """Each name that the server lists, with its context length if it tells. One try; it raises the client's error."""
    client = model.api.client.with_options(max_retries=0, timeout=_CONNECT_SECONDS)
    headers, query = get_secret_value(model.config.extra_headers), model.config.extra_query
    listed = client.models.list(extra_headers=headers, extra_query=query).data
    return {served.id: getattr(served, "max_model_len", None) for served in listed}


def url_without_secrets(url: str) -> str:
    return _SECRET_IN_A_URL.sub("", url)


def _without_retries(model: Model, task: TaskConfig) -> Model:
    """A copy whose client tries once, waits long, and raises a rejection instead of making a reply of it."""
    model = copy.copy(model)
    client = getattr(model.api, "client", None)
    if client is not None and hasattr(client, "with_options"):
        options = {"max_retries": 0}
        if hasattr(client.timeout, "connect") and "timeout" not in task.model_args:
            options["timeout"] = type(client.timeout)(_TIMEOUT_SECONDS, connect=_CONNECT_SECONDS)
        model.api = copy.copy(model.api)
        model.api.client, model.api.handle_bad_request = client.with_options(**options), _raise
    return model


def _keeping_the_finish_reason(api: Any) -> Any:
    """A copy for one request. EvalScope turns most of these APIs' reasons into "stop" or "unknown"."""
    api, reply = copy.copy(api), dict[str, Any]()
    generate = api.generate

    def generate_with_the_reason(*args: Any, **kwargs: Any) -> Any:
        output = generate(*args, **kwargs)
        reason = reply.get("stop_reason") or (reply.get("incomplete_details") or {}).get("reason")
        if reason := reason or reply.get("status"):
            output.metadata = {**(output.metadata or {}), "finish_reasons": {"0": reason}}
        return output

    api.on_response, api.generate = reply.update, generate_with_the_reason
    return api


def _raise(error: Exception) -> NoReturn:
    raise error
