"""Lines that belong together: a formula that runs over several, or a list with one item on each."""

import re

from ..limits import MAX_FORMULA_LENGTH, MAX_ITEMS
from ..notation import Type, tokenise

# A line, which goes on through displayed maths. No part can run past the next opener of its kind.
_LINE = re.compile(
    r"(?:\$\$(?:[^$\n]|\n(?!\n))++\$\$|\\\[(?:[^\\]|\\[^\[\]]|(?<=\\\\)\[)++\\\]|\\\((?:[^\\]|\\[^()])++\\\)"
    r"|\\begin\{(?:(?!\\begin\{|\\end\{).)++\\end\{|[^\n])++",
    re.DOTALL,
)
_BULLET = re.compile(r"^[ \t]*(?:[-*•>]|\d{1,2}[.)])[ \t]+", re.MULTILINE)
_LIST_LEAD = re.compile(r".*(?: are|values|solutions|roots|pairs|triples)[:* ]*\n", re.DOTALL)
_LEADS_ON = (":", "：", " is", " are", " or", ",")


def opening_line(text: str) -> tuple[str, int]:
    """The first line that says something, and where it ends. The items of a list come back as one line."""
    if "\n" not in text[:MAX_FORMULA_LENGTH]:
        said = text.partition("\n")[0]
        return said.strip(), len(said)
    said, end, last_kind = "", 0, None
    for line in list(_LINE.finditer(text, 0, MAX_FORMULA_LENGTH))[:MAX_ITEMS]:
        bullet = _BULLET.match(line[0]) if line.start() else None
        content = line[0][bullet.end() if bullet else 0 :].strip()
        if not (tokens := tokenise(content)):
            continue
        is_bare = all(token.type is not Type.WORD for token in tokens) and any(token.text.isalnum() for token in tokens)
        # An equation after a plain value is a check of it, not a second answer.
        kind = "bullet" if bullet else ("=" in content) if is_bare else None
        if not said or said.rstrip("* ").endswith(_LEADS_ON) or tokens[0].text in ("or", "and", "="):
            said = f"{said} {content}".lstrip()
        elif kind is not None and kind == last_kind and not said.endswith("."):
            said += f", {content}" if content != said else ""
        else:
            break
        end, last_kind = line.end(), kind
    return said, end


def with_lists_on_one_line(text: str) -> str:
    """The text without bullets, and with the list after "the solutions are" on the line of those words."""
    if lead := _LIST_LEAD.match(text):
        items, length = opening_line(text[lead.end() - 1 :])
        text = f"{lead[0].rstrip()} {items}{text[lead.end() - 1 + length :]}"
    return _BULLET.sub("", text)


def ending_of(text: str, length: int) -> str:
    """At most the last `length` characters, from the start of a line or sentence where there is one."""
    if len(text) <= length:
        return text
    ending = text[-length:]
    return next((rest for mark in ("\n\n", "\n", ". ", "。") if (rest := ending.partition(mark)[2]).strip()), ending)
