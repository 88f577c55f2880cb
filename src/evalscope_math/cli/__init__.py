"""The `evalscope-math` command. Each subcommand is a module here, with `add_options` and `execute`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from .. import __version__

_COMMANDS = {
    "run": "run a model by its maker's protocol, and set the scores beside the published ones",
    "recipes": "list the protocols that `run` knows",
    "grade": "grade responses made elsewhere; several files merge into one result",
    "report": "the table for a paper: models by benchmarks and levels",
    "compare": "whether B is really better than A, paired by problem",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message} (see --help)\n")


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="evalscope-math", description="Run, grade, report and compare maths benchmarks.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in arguments[:1]:  # only the chosen command pays for its imports
            module = import_module(f"{__name__}.{name}")
            module.add_options(command)
            command.set_defaults(execute=module.execute)
    return parser.parse_args(arguments)


def main(argv: Sequence[str] | None = None) -> int:
    options = _parse(sys.argv[1:] if argv is None else argv)
    # Imported late, so that --help is instant.
    from ..data import DataError
    from ..reports import terminal_text

    try:
        options.execute(options)
    except BrokenPipeError:  # `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (DataError, OSError) as error:
        cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else str(error)
        print(f"evalscope-math: error: {terminal_text(cause)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
