"""LaTeX -> MathML, which browsers draw without scripts or fonts from the network.

A formula is a tree of [tag, attributes, *children], with strings for text. The page builds elements from it one by one,
so nothing that a model wrote is ever parsed as markup. What cannot be set faithfully is shown as it was written.
"""

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

Tree = list[Any]

_LONGEST_ANSWER = 300
_LONGEST_FORMULA = 2_000
_LEAVES = {"mi", "mn", "mo", "mtext", "mspace"}
_ROWS = {"math", "mrow", "mstyle", "msqrt", "mtable", "mtr", "mtd"}
_ARITIES = dict.fromkeys(("mfrac", "mroot", "msub", "msup", "mover", "munder"), 2) | {"msubsup": 3, "munderover": 3}
_ATTRIBUTES = {"stretchy", "fence", "form", "linethickness", "accent", "displaystyle", "width", "minsize", "maxsize"}
_LINES = {"mover": "overline", "munder": "underline"}
_MINUS = "\N{MINUS SIGN}"
_BEFORE_A_SIGN = tuple("=<>≤≥([{,")

_MACRO = re.compile(r"\\(?:def|let|(?:re)?new[a-z]+|DeclareMathOperator)\b")  # can expand without end
_TWO_DIGIT_ARGUMENTS = re.compile(r"(\\[dt]?(?:frac|binom))\s*(\d)\s*(\d)(?!\d)")
_TEXT = re.compile(r"\\(?:text\w*|mbox|mathrm|operatorname|begin|end)\s*\{[^{}]*\}")
_PROSE = re.compile(r"(?<![\\A-Za-z])[a-z]{3,} [a-z]{3,}")
_ANSWER_IN_DELIMITERS = re.compile(r"\$+([^$]+)\$+|\\\((.+)\\\)|\\\[(.+)\\\]", re.DOTALL)
_NOTATION = re.compile(r"\\[A-Za-z{]|[\^_]")
# LaTeX would drop, join or regroup these, and the writer may have meant otherwise.
_AMBIGUOUS = re.compile(
    r"""
      \*\* | (?<!\\)[$#~]
    | (?<![\\A-Za-z])[A-Za-z]{4}                 # a word would be a product of letters
    | (?:[\^_]|\\sqrt)\s*(?:[-+(]|\d[\d.])       # 2^10, 2^-1, \sqrt(2)
    | \\(?:[hv]?phantom|color|textcolor|href|style|not)\b
    """,
    re.VERBOSE,
)
_PARTS_OF_A_PROBLEM = re.compile(
    r"""
      (?P<drawing>\[asy\].{0,20000}?\[/asy\])
    | \$\$(?P<dollars>.{1,2000}?)\$\$
    | \\\[(?P<brackets>.{1,2000}?)\\\]
    | (?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.{1,2000}?\\end\{(?P=name)\})
    | \\\((?P<parentheses>.{1,2000}?)\\\)
    | \$(?P<dollar>(?:\\.|[^$\\]){1,2000})\$(?!\d)
    | \\(?P<escaped>[$%&\#])
    """,
    re.VERBOSE | re.DOTALL,
)


def typeset_answer(answer: str) -> Tree | None:
    """None where the answer is best shown as written: it is plain, or typesetting might alter it."""
    if len(answer) > _LONGEST_ANSWER or not _NOTATION.search(answer):
        return None
    inner = _ANSWER_IN_DELIMITERS.fullmatch(answer.strip())
    latex = _with_braces(inner[inner.lastindex or 0] if inner else answer)
    if _AMBIGUOUS.search(_TEXT.sub("", latex)) or not (tree := _formula(latex)):
        return None
    keeps_numbers = sorted(re.findall(r"\d+", latex)) == sorted(re.findall(r"\d+", " ".join(_texts(tree))))
    return tree if keeps_numbers and not _has_numbers_side_by_side(tree) else None


def typeset_problem(text: str) -> list[str | Tree]:
    """Strings of prose, formulas, and ["pre", {}, code] for a drawing."""
    parts: list[str | Tree] = []
    position = 0
    for match in _PARTS_OF_A_PROBLEM.finditer(text):
        parts += [text[position : match.start()], _problem_part(match) or match[0]]
        position = match.end()
    return [part for part in [*parts, text[position:]] if part]


def _problem_part(match: re.Match[str]) -> str | Tree | None:
    if match["drawing"]:
        return ["pre", {}, match["drawing"]]
    if match["escaped"]:
        return match["escaped"]
    if inline := match["dollar"] or match["parentheses"]:
        return None if _PROSE.search(_TEXT.sub("", inline)) else _formula(_with_braces(inline))
    latex = match["dollars"] or match["brackets"] or match["environment"]
    tree = _formula(_with_braces(latex).replace("{aligned}", "{align*}").replace("{eqnarray*}", "{align*}"))
    return tree and ["math", {"display": "block"}, *tree[2:]]


def _with_braces(latex: str) -> str:
    return _TWO_DIGIT_ARGUMENTS.sub(r"\1{\2}{\3}", latex)


def _formula(latex: str) -> Tree | None:
    bare = re.sub(r"\\.", "", latex)
    if len(latex) > _LONGEST_FORMULA or _MACRO.search(latex) or bare.count("{") != bare.count("}"):
        return None
    try:
        return _tree(convert_to_element(re.sub(r"(?<!\\)%", r"\\%", latex)))
    except Exception:  # the library has an exception class for each kind of broken LaTeX, with no common base
        return None


def _tree(element: Element) -> Tree:
    tag, text = element.tag, html.unescape(element.text or "")
    if len(text) > 1 and "\\" in text:
        raise ValueError(f"unknown command {text}")
    if tag not in _LEAVES and tag not in _ROWS and _ARITIES.get(tag) != len(element):
        raise ValueError(f"browsers do not draw this {tag}")
    if tag == "mrow" and len(element) == 1:
        return _tree(element[0])
    if tag in _LINES and html.unescape(element[1].text or "") == "\N{HORIZONTAL BAR}":
        # Chromium does not stretch the bar, and 0.(36) would look like 0.3(6).
        return ["mrow", {"class": _LINES[tag]}, _tree(element[0])]
    attributes = {name: value for name, value in element.attrib.items() if name in _ATTRIBUTES}
    if "linebreak" in element.attrib:
        attributes["width"] = "1em"
    if tag == "mo" and text == "|" and "fence" not in attributes:  # browsers would space it as "divides"
        attributes |= {"lspace": "0", "rspace": "0"}
    if tag == "mi" and len(text) > 1:  # and would run sin into its argument
        tag, attributes = "mo", {"lspace": "0.15em", "rspace": "0.15em"}
    return [tag, attributes, *([text] if text else _with_signs(list(map(_tree, element))))]


def _with_signs(row: list[Tree]) -> list[Tree]:
    """A minus after an operator or an opening bracket is a sign, which takes no space."""
    for left, right in pairwise(row):
        if right[2:] == [_MINUS] and left[0] == "mo" and left[-1] in _BEFORE_A_SIGN:
            right[1]["form"] = "prefix"
    return row


def _texts(tree: Tree) -> Iterator[str]:
    for child in tree[2:]:
        yield from [child] if isinstance(child, str) else _texts(child)


def _has_numbers_side_by_side(tree: Tree) -> bool:
    """With nothing but space between them, 1 and 2 read as 12."""
    children = [child for child in tree[2:] if not isinstance(child, str) and "".join(_texts(child)).strip()]
    in_a_line = tree[0] in ("math", "mrow", "mstyle", "msqrt", "mtd")
    if in_a_line and any(_edge(left, -1).isdigit() and _edge(right, 0).isdigit() for left, right in pairwise(children)):
        return True
    return any(map(_has_numbers_side_by_side, children))


def _edge(tree: Tree | str, side: int) -> str:
    """The first (0) or last (-1) character on the baseline, if there is one."""
    if isinstance(tree, str):
        return tree.strip()[side:][:1]
    on_baseline = tree[0] in ("mrow", "mstyle", *_LEAVES) or (side == 0 and tree[0] in ("msub", "msup", "msubsup"))
    return _edge(tree[2:][side], side) if on_baseline and tree[2:] else ""
