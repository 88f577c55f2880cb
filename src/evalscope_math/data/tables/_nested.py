"""Dotted paths into a row: `reward_model.ground_truth`, `choices.0.text`."""

import json
from contextlib import suppress
from typing import Any

# Numbers stay text, so that no gold is ever retyped through a float.
DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)

ABSENT = object()
"""A default for `dig`, to tell a path that is not there from one that holds null."""


def dig(value: Any, path: str, default: Any = None) -> Any:
    """The value at `path`. A step into a list takes the item with that number, or else that key of every item."""
    while path:
        if isinstance(value, str) and value.startswith(("{", "[")):  # a cell that holds JSON
            with suppress(ValueError, RecursionError):
                value = DECODER.decode(value)
        step, _, rest = path.partition(".")
        if isinstance(value, dict):
            if path in value:  # keys may have dots of their own
                return value[path]
            if step not in value:
                return default
            value = value[step]
        elif not isinstance(value, list):
            return None if value is None else default
        elif step.isdecimal():
            value = value[int(step)] if int(step) < len(value) else None
        else:
            found = [dig(item, path, ABSENT) for item in value]
            return default if any(item is ABSENT for item in found) else found
        path = rest
    return value
