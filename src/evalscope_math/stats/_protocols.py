"""Whether runs were made in the same way."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from ..data import RunProtocol

# Two copies of the same problems are the same problems: the fingerprint speaks for these.
_PROVENANCE = ("source", "size")


class ProtocolDifference(NamedTuple):
    """One setting, with its value in each run: None where the run does not state it."""

    setting: str
    values: list[Any]

    @property
    def stated(self) -> bool:
        """Whether two runs are known to differ. Otherwise some are silent, and may well have been the same."""
        known = [value for value in self.values if value is not None]
        return any(value != known[0] for value in known)

    @property
    def only_noise(self) -> bool:
        """Whether the setting leaves the expected score as it is."""
        return self.setting in ("repeats", "seed")


def protocol_differences(protocols: Sequence[RunProtocol]) -> list[ProtocolDifference]:
    settings = [_settings(protocol) for protocol in protocols]
    for name in dict.fromkeys(name for protocol in protocols for name in protocol.sampling):
        for protocol, found in zip(protocols, settings, strict=True):
            found[name] = protocol.sampling.get(name, "" if _records_requests(protocol) else None)
    differences = [ProtocolDifference(name, [found[name] for found in settings]) for name in settings[0]]
    return [found for found in differences if any(value != found.values[0] for value in found.values)]


def _records_requests(protocol: RunProtocol) -> bool:
    return bool(protocol.prompt or protocol.template)


def _settings(protocol: RunProtocol) -> dict[str, Any]:
    """An empty value is None where it means "not known", and stays empty where it means "there was none"."""
    known_empty = {"system_prompt": _records_requests(protocol), "filters": True, "judge": True}
    return {
        name: None if value == "" and not known_empty.get(name) else value
        for name, value in asdict(protocol).items()
        if name not in (*_PROVENANCE, "sampling")
    }
