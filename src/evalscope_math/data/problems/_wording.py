"""How alike two wordings are, and whether they ask for different things."""

import re
import unicodedata
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

Tokens = tuple[str, ...]

_CLOSE_COPY = 85  # from this similarity up, two texts can be compared place by place
_DIAGRAM = re.compile(r"(\[asy\].*?(?:\[/asy\]|\Z)|\\begin\{tikzpicture\}.*?(?:\\end\{tikzpicture\}|\Z))", re.DOTALL)
_MARKUP = re.compile(
    r"\\(?:begin|end)\{\w+\*?\}|<br ?/?>|\^\{?\\circ|(?<=[a-z]{2})-(?=[a-z]{2})|(?<=[\d$])-(?=[a-z]{3})"
    r"|\\(?:left|right|text[a-z]*|math[a-z]+|emph|operatorname|displaystyle|q?quad|item|[lc]?dots[a-z]?)(?![a-z])"
)
_THOUSANDS = re.compile(r"(?<=\d)(?:,|\{,\}|,\\!|\\,)(?=\d{3}(?!\d))")
_BARE_FRACTION = re.compile(r"(?<=frac) ?(\d)(?=\d)")
_LIMITS = re.compile(r"(\^\{[^{}]{0,40}\})(_\{[^{}]{0,40}\})")
_TOKEN = re.compile(r"\d*\.\d+|\d+|[a-zß-ÿа-я]+|[-+<>≤≥]|[^\W_]")
_NUMBER_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty""".split()
_SAME = (
    {word: str(value) for value, word in enumerate(_NUMBER_WORDS)}
    | dict.fromkeys(("dfrac", "tfrac"), "frac")
    | dict.fromkeys(("leq", "≤"), "le")
    | dict.fromkeys(("geq", "≥"), "ge")
    | dict.fromkeys(("greatest", "maximum", "max"), "largest")
    | dict.fromkeys(("least", "minimum", "min"), "smallest")
)
# Within each family, one token in place of another makes another problem, as one number in place of another does.
_FAMILIES = {
    "#": "thirty forty fifty sixty seventy eighty ninety hundred thousand million billion half twice thrice "
    "first second third fourth fifth sixth seventh eighth ninth tenth 零 一 二 两 三 四 五 六 七 八 九 十 百 千 万",
    "<operator>": "+ - times cdot div",
    "<order>": "< > le ge",
    "<extreme>": "largest smallest",
    "<property>": "odd even positive negative prime composite",
    "<asked>": "sum product difference area perimeter volume radius diameter mean median mode",
    "<function>": "sin cos tan cot sec csc",
    "<polygon>": "triangle square pentagon hexagon heptagon octagon decagon dodecagon",
}
_FAMILY_OF = {token: family for family, tokens in _FAMILIES.items() for token in tokens.split()}


class Wording(NamedTuple):
    """A text's words, numbers and signs without its markup. Diagrams stand apart, as many copies leave them out."""

    tokens: Tokens
    diagram: Tokens

    @classmethod
    def of(cls, text: str) -> "Wording":
        parts = _DIAGRAM.split(unicodedata.normalize("NFKC", text.replace("²", "^2").replace("³", "^3")).lower())
        return cls(_tokens(" ".join(parts[::2])), _tokens(" ".join(parts[1::2])))


class Likeness(NamedTuple):
    """`similarity` runs from 0 to 100; `conflict` means that the two differ in a number or the like."""

    similarity: float
    conflict: bool


def likeness(prompt: Wording, problem: Wording) -> Likeness:
    """The prompt may hold instructions or examples around the problem."""
    asked, similarity = prompt.tokens, fuzz.ratio(prompt.tokens, problem.tokens)
    if similarity < _CLOSE_COPY and len(asked) > len(problem.tokens):
        window = fuzz.partial_ratio_alignment(problem.tokens, asked, score_cutoff=_CLOSE_COPY)
        if window:
            asked, similarity = _widened(asked, window.dest_start, window.dest_end), window.score
    ours, theirs = _numbers(asked), _numbers(problem.tokens)
    # A fuller wording may name more numbers, but then the shorter one has none of its own.
    conflict = bool(ours - theirs and theirs - ours)
    return Likeness(
        similarity, conflict or _altered_copy(asked, problem.tokens) or _altered_copy(prompt.diagram, problem.diagram)
    )


def _tokens(text: str) -> Tokens:
    text = _LIMITS.sub(r"\2\1", _BARE_FRACTION.sub(r"\1 ", _THOUSANDS.sub("", text.replace("−", "-"))))
    return tuple([_SAME.get(token, token) for token in _TOKEN.findall(_MARKUP.sub(" ", text))])


def _family(token: str) -> str:
    return "#" if token[-1].isdigit() else _FAMILY_OF.get(token, token)


def _numbers(tokens: Tokens) -> set[str]:
    return {token for token in set(tokens) if _family(token) == "#"}


def _is_arithmetic(token: str) -> bool:
    return _family(token) == "#" or token in ("+", "-")


def _widened(tokens: Tokens, start: int, end: int) -> Tokens:
    """A window that does not end in the middle of a sum."""
    while start > 0 and _is_arithmetic(tokens[start - 1]) and _is_arithmetic(tokens[start]):
        start -= 1
    while end < len(tokens) and _is_arithmetic(tokens[end]) and _is_arithmetic(tokens[end - 1]):
        end += 1
    return tokens[start:end]


def _altered_copy(first: Tokens, second: Tokens) -> bool:
    """Whether the texts run alike, but at some place a number or sign is changed, added or left out."""
    if first == second:
        return False
    shapes = [_family(token) for token in first], [_family(token) for token in second]
    if fuzz.ratio(*shapes) < _CLOSE_COPY and not _same_but_for_arithmetic(first, second):
        return False
    for tag, start, end, other_start, other_end in Indel.opcodes(*shapes):
        ours, theirs = first[start:end], second[other_start:other_end]
        if ours != theirs and (tag == "equal" or all(map(_is_arithmetic, ours + theirs))):
            return True
    return False


def _same_but_for_arithmetic(first: Tokens, second: Tokens) -> bool:
    ours, theirs = ([token for token in tokens if not _is_arithmetic(token)] for tokens in (first, second))
    return ours == theirs
