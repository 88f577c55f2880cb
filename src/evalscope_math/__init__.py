"""EvalScope adapters for maths benchmarks, with an exact grader and honest error bars."""

__version__ = "0.2.0"
__all__ = ["__version__", "register"]


def register() -> None:
    """Make EvalScope use these benchmarks, in a Python that runs no .pth files. Safe to call twice."""
    import importlib

    from ._hook import attach

    importlib.import_module("evalscope")
    attach()
