"""A report is for sharing, so it does not say where on a disk its files were."""

import re
from collections.abc import Iterable
from typing import Any

_ROOT = r"(?:file://)?(?:~?/|[A-Za-z]:[\\/]|\\\\)"
_NAME = r"""[^\s/\\,;()'"]+"""
_SEPARATOR = re.compile(r"[/\\]")
_IN_A_RUN_FOLDER = ("predictions", "reviews")


class PathShortener:
    """Cuts each absolute path to the fewest last parts that tell it from the others.

    `paths` are whole paths, which may hold spaces and so cannot be found in a sentence by their shape alone. `names`
    are texts that must stay distinct, such as models' names.
    """

    def __init__(self, paths: Iterable[str], names: Iterable[str]) -> None:
        absolute = {path for path in paths if re.match(_ROOT, path)}
        folders = {path[: part.start()] for path in absolute for part in _SEPARATOR.finditer(path)}
        odd = {path for path in absolute | folders if re.search(r"""[\s,;()'"]""", path)}
        starts = [*map(re.escape, sorted(odd, key=len, reverse=True)), rf"{_ROOT}{_NAME}[/\\]{_NAME}"]
        self._pattern = re.compile(rf"(?<![\w:/\\.~<…}})])(?:{'|'.join(starts)})(?:[/\\]{_NAME})*")
        found = absolute | {path for name in names for path in self._pattern.findall(name)}
        self._known = {tuple(_SEPARATOR.split(path)) for path in found}

    def __call__(self, content: Any) -> Any:
        """A copy of a string, or of lists and dictionaries of them."""
        if isinstance(content, str):
            return self._pattern.sub(self._shortened, content)
        if isinstance(content, dict):
            return {name: self(value) for name, value in content.items()}
        if isinstance(content, list | tuple):
            return [self(value) for value in content]
        return content

    def _shortened(self, path: re.Match[str]) -> str:
        parts = tuple(_SEPARATOR.split(path[0]))
        kept = 4 if len(parts) > 4 and parts[-3] in _IN_A_RUN_FOLDER else 1
        while kept < len(parts) - 1 and any(other[-kept:] == parts[-kept:] for other in self._known - {parts}):
            kept += 1
        return "/".join(("…", *parts[-kept:]))
