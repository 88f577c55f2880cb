"""Typeset an answer as MathML, which browsers draw without scripts or fonts from the network."""

import html
import re
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

_MAX_LENGTH = 300
_TAGS = frozenset(
    "math mrow mi mn mo mtext mfrac msqrt mroot msub msup msubsup mover munder munderover mtable mtr mtd".split()
)
_ATTRIBUTES = frozenset({"stretchy", "fence", "form", "linethickness", "accent"})
_DELIMITERS = re.compile(r"(?<!\\)\$|\\[()\[\]]|\*\*")
# Macros can expand without end, and plain words would be set as a product of letters.
_NOT_FOR_TYPESETTING = re.compile(
    r"\\(?:def|newcommand|renewcommand|newenvironment|DeclareMathOperator)|(?<![\\{A-Za-z])[A-Za-z]{4}|[<]\w|\d \d"
)


def typeset(answer: str) -> Any:
    """A tree of [tag, attributes, text, children], or None where the answer is best shown as text.

    The page builds elements from it one by one, so nothing that a model wrote is ever parsed as markup.
    """
    latex = _DELIMITERS.sub("", answer).strip()
    outside_text = re.sub(r"\\(?:text\w*|mbox|mathrm)\{[^{}]*\}", "", latex)
    if not latex or len(latex) > _MAX_LENGTH or _NOT_FOR_TYPESETTING.search(outside_text):
        return None
    if latex.isdecimal():
        return ["math", {}, "", [["mn", {}, latex, []]]]
    try:
        return _tree(convert_to_element(re.sub(r"(?<!\\)%", r"\\%", latex)))
    except Exception:  # the library has an exception class for each kind of broken LaTeX, with no common base
        return None


def _tree(element: Element) -> list[Any]:
    attributes = {name: value for name, value in element.attrib.items() if name in _ATTRIBUTES}
    tag = element.tag if element.tag in _TAGS else "mrow"
    return [tag, attributes, html.unescape(element.text or ""), [_tree(child) for child in element]]
