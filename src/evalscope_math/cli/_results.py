"""Where a command's result goes, and in which format."""

import io
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from ..data import DataError, atomic_writer
from ..data.sources import Content, content_of
from ._labels import split_label

_FORMAT_BY_ENDING = {
    "": "terminal",
    ".txt": "terminal",
    ".md": "markdown",
    ".csv": "csv",
    ".tex": "latex",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
}
_ONLY_FOR_READERS = (".txt", ".md", ".tex", ".html", ".htm", "")


def write_result(options: Namespace, result: Callable[[Namespace], str]) -> None:
    ending = options.output.suffix.lower() if options.output else ""
    options.format = options.format or _FORMAT_BY_ENDING.get(ending, ending)
    if options.format not in options.formats:
        formats = ", ".join(options.formats)
        raise DataError(f"{options.output}: {options.command} cannot write {options.format}; --format takes {formats}")
    _refuse_to_lose_data(options)
    with ExitStack() as stack:
        # Opened first, so that a path that cannot be written fails before the work and not after it.
        output = stack.enter_context(atomic_writer(options.output)) if options.output else sys.stdout
        if isinstance(output, io.TextIOWrapper):
            output.reconfigure(errors="backslashreplace")
        output.write(result(options))
        output.flush()


def _refuse_to_lose_data(options: Namespace) -> None:
    given = [*(getattr(options, "paths", None) or (options.a, options.b)), options.data, options.requests]
    inputs = [split_label(path)[1].expanduser().resolve() for path in given if path]
    output, verdicts = options.output, getattr(options, "verdicts", None)
    if output and verdicts and output.resolve() == verdicts.resolve():
        raise DataError(f"{output}: --output would overwrite --verdicts")
    for path in filter(None, (output, verdicts)):
        if path.resolve() in inputs or (path.is_file() and any(it.is_file() and it.samefile(path) for it in inputs)):
            raise DataError(f"{path}: writing here would overwrite an input of this command")
    if verdicts and _holds_something(verdicts) and content_of(verdicts) is not Content.VERDICTS:
        raise DataError(f"{verdicts}: this is no verdict file, so --verdicts will not overwrite it; name a new file")
    if output and _holds_something(output):
        content = content_of(output)
        in_an_input = not set(inputs).isdisjoint(output.resolve().parents) and output.suffix not in _ONLY_FOR_READERS
        if content is not Content.RESULT and (content is not Content.OTHER or in_an_input):
            raise DataError(f"{output}: this holds a run's data, so --output will not overwrite it; name a new file")


def _holds_something(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0
