"""Attach to EvalScope when, and only if, a program imports it.

EvalScope has no plugin entry point, so `evalscope_math.pth` installs this import finder at every start-up.
To cost next to nothing, it imports only what Python has loaded already. setup.py installs a copy of this file
beside the .pth file, so an edit takes effect after another `pip install`.
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType


def is_disabled() -> bool:
    return os.environ.get("EVALSCOPE_MATH_DISABLE", "").lower() not in ("", "0", "false", "no")


def attach() -> None:
    if not is_disabled():
        from evalscope_math.adapters.bridge._registration import take_over

        take_over()


class _Finder:
    def find_spec(
        self, name: str, path: "list[str] | None" = None, target: "ModuleType | None" = None
    ) -> "ModuleSpec | None":
        if name != "evalscope":
            return None
        finders = (
            finder for finder in sys.meta_path if not isinstance(finder, _Finder) and hasattr(finder, "find_spec")
        )
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in finders)), None)
        if spec is None or spec.loader is None:
            return spec
        execute = spec.loader.exec_module

        def execute_and_attach(module: "ModuleType") -> None:
            execute(module)
            if module.__name__ == name:  # a zip file's loader serves every module in it
                attach()

        spec.loader.exec_module = execute_and_attach  # type: ignore[method-assign]
        return spec


def install() -> None:
    # A virtual environment may process its .pth files twice.
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())  # type: ignore[arg-type]
