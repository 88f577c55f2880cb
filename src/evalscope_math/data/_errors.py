"""The one error for bad input."""


class DataError(ValueError):
    """Input that cannot be used. The message is one line that names the file, the row and the cause."""


def excerpt(value: object) -> str:
    """A value as it is quoted in a message: short, and on one line."""
    text = str(value)
    return repr(text if len(text) <= 50 else f"{text[:47]}...")
