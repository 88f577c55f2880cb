"""Where a command's result goes, and in which format."""

import io
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack

from ..data import DataError, atomic_writer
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


def write_result(options: Namespace, result: Callable[[Namespace], str]) -> None:
    ending = options.output.suffix.lower() if options.output else ""
    options.format = options.format or _FORMAT_BY_ENDING.get(ending, ending)
    if options.format not in options.formats:
        formats = ", ".join(options.formats)
        raise DataError(f"{options.output}: {options.command} cannot write {options.format}; --format takes {formats}")
    _refuse_to_overwrite_input(options)
    with ExitStack() as stack:
        # Opened first, so that a path that cannot be written fails before the work and not after it.
        output = stack.enter_context(atomic_writer(options.output)) if options.output else sys.stdout
        if isinstance(output, io.TextIOWrapper):
            output.reconfigure(errors="backslashreplace")
        output.write(result(options))
        output.flush()


def _refuse_to_overwrite_input(options: Namespace) -> None:
    inputs = [*(getattr(options, "paths", None) or (options.a, options.b)), options.data, options.requests]
    taken = {split_label(path)[1].resolve() for path in inputs if path}
    for path in filter(None, (options.output, getattr(options, "verdicts", None))):
        if path.resolve() in taken:
            raise DataError(f"{path}: writing here would overwrite another file of this command")
        taken.add(path.resolve())
