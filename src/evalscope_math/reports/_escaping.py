"""Keep models' and users' text as text in each format."""

import re

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LOCAL_FOLDERS = re.compile(r"""(?<![^\s('"=])(?:/|[A-Za-z]:[\\/]|\\\\)(?:[^\s\\/]+[\\/])+""")
# Entities where the backslash escape is not known to every Markdown reader.
_MARKDOWN = {ord(sign): f"\\{sign}" for sign in "\\`*_[]{}#|"} | {ord(sign): f"&#{ord(sign)};" for sign in "<>&$~"}
_LATEX = {ord(sign): f"\\{sign}" for sign in "&%$#_{}"} | str.maketrans(
    {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",  # after \\ a bracket or a star would be read as an option
        "*": "{*}",
        "±": r"$\pm$",
    }
)


def terminal_text(text: str) -> str:
    """On one line, with control characters spelled out, so that none can move the cursor or recolour it."""
    return _CONTROL.sub(lambda control: " " if control[0] in "\n\r\t" else ascii(control[0])[1:-1], text)


def markdown_text(text: str) -> str:
    return terminal_text(text).translate(_MARKDOWN)


def latex_text(text: str) -> str:
    return terminal_text(text).translate(_LATEX)


def without_local_paths(text: str) -> str:
    """Cut each absolute path to its last part, so that a shared table does not show where its files lie."""
    return _LOCAL_FOLDERS.sub(".../", text)
