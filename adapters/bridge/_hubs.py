"""Rows from Hugging Face or ModelScope, through EvalScope's loader and cache."""

import os
import re
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from threading import Thread
from typing import Any, TypeVar

import requests
from evalscope.api.dataset import RemoteDataLoader, Sample
from evalscope.constants import HubType
from evalscope.utils.io_utils import safe_filename

from ...data.problems import Hub

_PAUSES = (0.5, 1.5)  # seconds before each retry
_SECONDS_TO_ANSWER = 8.0

Result = TypeVar("Result")
Records = list[dict[str, Any]]


class HubError(Exception):
    """The hub gave no rows; the message is the cause."""


class NotOnHubError(HubError):
    """The hub answered that it does not have the data set."""


@dataclass(frozen=True)
class HubClient:
    """`hub` is EvalScope's name for it, and `cache` its `dataset_dir`."""

    hub: str
    cache: str

    def has_cached(self, place: Hub) -> bool:
        # Should EvalScope rename this private method, an unreachable hub only takes longer to fail.
        folder = getattr(self._loader(place, refresh=False), "_dataset_cache_dir", None)
        return folder is None or os.path.isdir(folder())

    def fetch(self, place: Hub, *, refresh: bool) -> Records:
        # The hubs' clients retry for over a minute, so first see whether anyone is there.
        if (refresh or not self.has_cached(place)) and (silence := self._why_unreachable()):
            if not refresh and (records := self._downloaded_earlier(place)):
                return records
            raise HubError(silence)
        try:
            samples = _with_retries(self._loader(place, refresh=refresh).load)
        except Exception as error:  # each hub's client has exceptions of its own
            kind = NotOnHubError if _is_not_found(error) else HubError
            raise kind(f"{type(error).__name__}: {' '.join(str(error).split())[:160]}") from None
        return [sample.metadata for sample in samples]

    def _loader(self, place: Hub, *, refresh: bool) -> Any:
        options = {}
        if place.revision:
            # When a download fails, `datasets` serves whichever revision its cache has. This one has no other.
            options["cache_dir"] = os.path.join(self.cache, "revisions", safe_filename(place.revision))
        return RemoteDataLoader(
            data_id_or_path=place.dataset,
            split=place.split,
            version=place.revision,
            data_source=self.hub,
            sample_fields=lambda record: Sample(input="", metadata=record),
            trust_remote=False,
            dataset_dir=self.cache,
            force_redownload=refresh,
            **options,
        )

    def _why_unreachable(self) -> str:
        if self.hub == HubType.HUGGINGFACE:
            from datasets import config  # type: ignore[import-untyped]

            if config.HF_HUB_OFFLINE:
                return "it is not in the cache, and Hugging Face's offline mode is on"
            return _silence_at(config.HF_ENDPOINT)
        from modelscope.hub.api import HubApi  # type: ignore[import-untyped]

        return _silence_at(HubApi().endpoint)

    def _downloaded_earlier(self, place: Hub) -> Records:
        """What the hub's own client has saved of this very revision, if anything."""
        import datasets

        if self.hub == HubType.MODELSCOPE and place.revision:
            return []  # its client may give another revision
        client = import_module("huggingface_hub" if self.hub == HubType.HUGGINGFACE else "modelscope")
        with suppress(Exception):
            folder = client.snapshot_download(
                place.dataset, repo_type="dataset", revision=place.revision, local_files_only=True
            )
            return list(datasets.load_dataset(folder, split=place.split, streaming=True))
        return []


def _silence_at(endpoint: str) -> str:
    """Why the endpoint does not answer, or "" if it does."""
    outcome: Future[str] = Future()

    def ask() -> None:
        try:
            _with_retries(partial(_knock, endpoint))
        except requests.HTTPError:
            outcome.set_result("answers with a server error")
        except Exception:
            outcome.set_result("cannot be reached")
        else:
            outcome.set_result("")

    # A socket's time-out covers neither the name look-up nor a host with many addresses.
    Thread(target=ask, daemon=True).start()
    try:
        fault = outcome.result(_SECONDS_TO_ANSWER)
    except TimeoutError:
        fault = f"gave no answer in {_SECONDS_TO_ANSWER:.0f} s"
    return fault and f"{re.sub('//.*@', '//', endpoint)} {fault}"


def _knock(endpoint: str) -> None:
    with (
        suppress(requests.exceptions.SSLError),  # the hub's client may trust other certificates
        requests.get(endpoint, timeout=_SECONDS_TO_ANSWER, allow_redirects=False, stream=True) as reply,
    ):
        if reply.status_code >= 500:
            reply.raise_for_status()


def _with_retries(attempt: Callable[[], Result]) -> Result:
    for pause in _PAUSES:
        try:
            return attempt()
        except Exception as error:
            if isinstance(error, PermissionError | ValueError) or _is_not_found(error):
                raise
            time.sleep(pause)
    return attempt()


def _is_not_found(error: Exception) -> bool:
    from modelscope.hub.errors import NotExistError  # type: ignore[import-untyped]

    return isinstance(error, FileNotFoundError | NotExistError)
