"""Which models are checkpoints of one training run, going by their labels."""

import re
from collections.abc import Iterable

_NAMED_STEP = re.compile(
    r"(?P<stem>.*)(?:step|checkpoint|ckpt|iter(?:ation)?|epoch)s?[ _=:-]?"
    r"(?P<step>\d{1,9})(?P<thousands>k\b)?(?![.,]?\d)",
    re.IGNORECASE,
)
# Not the end of a date, a time or a version, nor a number that tells reruns apart.
_BARE_STEP = re.compile(
    r"(?P<stem>.*?)(?<!\d\d[-_])(?<!\d\.)(?<!\d)(?<!seed)(?<!seed[-_ =])"
    r"(?!0[1-9](?!00|50)[0-3]\d$)(?P<step>\d{1,7})(?P<thousands>k)?\)?$",
    re.IGNORECASE,
)
_SEPARATORS = " _-/@=:("


def training_runs(labels: Iterable[str]) -> dict[str, dict[int, str]]:
    """The part that the labels share -> step -> label, in order of steps."""
    labels = list(dict.fromkeys(labels))
    named = _by_stem(labels, _NAMED_STEP)
    # Releases end in numbers too, so those without a word such as "step" must look like a series of steps.
    bare = _by_stem([label for label in labels if not _NAMED_STEP.match(label)], _BARE_STEP)
    return {stem: steps for stem, steps in bare.items() if len(steps) > 2 and max(steps) >= 10} | {
        stem: steps for stem, steps in named.items() if len(steps) > 1
    }


def _by_stem(labels: list[str], pattern: re.Pattern[str]) -> dict[str, dict[int, str]]:
    found: dict[str, list[tuple[int, str]]] = {}
    for label in labels:
        if match := pattern.match(label):
            stem = match["stem"].rstrip(_SEPARATORS).removesuffix("global").rstrip(_SEPARATORS)
            found.setdefault(stem, []).append((int(match["step"]) * (1000 if match["thousands"] else 1), label))
    return {stem: dict(sorted(steps)) for stem, steps in found.items() if len(dict(steps)) == len(steps)}
