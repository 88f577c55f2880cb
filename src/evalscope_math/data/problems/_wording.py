"""How alike two wordings are, and whether they ask for different things."""

import re
import unicodedata
from itertools import filterfalse
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

Tokens = tuple[str, ...]

SIMILAR = 55
CLOSE_COPY = 85  # from this similarity up, two texts can be compared place by place
LONG_TEXT = 30  # shorter problems resemble one another by chance
_MOST_TOKENS = 5_000  # an alignment takes time in proportion to both lengths
_MARGIN = 3  # tokens on either side of the part of a prompt that is most like the problem
_DIAGRAM = re.compile(r"(\[asy\].*?(?:\[/asy\]|\Z)|\\begin\{tikzpicture\}.*?(?:\\end\{tikzpicture\}|\Z))", re.DOTALL)
_MARKUP = re.compile(
    r"\\(?:begin|end)\{\w+\*?\}|<br ?/?>|\*\*+|\^\{?\\circ"
    r"|\\(?:left|right|text[a-z]*|math[a-z]+|emph|operatorname|displaystyle|q?quad|item|[lc]?dots[a-z]?)(?![a-z])"
)
_HYPHEN = re.compile(r"(?<=[a-z]{2})-(?=[a-z]{2})|-(?= ?\{?[a-z]{3})(?! ?(?:sin|cos|tan|log))")
_THOUSANDS = re.compile(r"(?<=\d)(?:,|\{,\}|,\\!|\\,)(?=\d{3}(?!\d))")
_BARE_FRACTION = re.compile(r"(?<=frac) ?(\d)(?=\d)")
_LIMITS = re.compile(r"(\^\{[^{}]{0,40}\})(_\{[^{}]{0,40}\})")
_TOKEN = re.compile(r"\d*\.\d+|\d+|[a-zß-ÿа-я]+|[-+*/^×÷√<>≤≥]|(?<=[\d)])!|[^\W_]")
_NUMBER_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty""".split()
_SAME = (
    {word: str(value) for value, word in enumerate(_NUMBER_WORDS)}
    | dict.fromkeys(("dfrac", "tfrac"), "frac")
    | dict.fromkeys(("times", "cdot", "×"), "*")
    | dict.fromkeys(("div", "÷"), "/")
    | {"sqrt": "√", "π": "pi"}
    | dict.fromkeys(("leq", "≤"), "le")
    | dict.fromkeys(("geq", "≥"), "ge")
    | dict.fromkeys(("greatest", "maximum", "max"), "largest")
    | dict.fromkeys(("least", "minimum", "min"), "smallest")
)
# Within each family, one token in place of another makes another problem, as one number in place of another does.
_FAMILIES = {
    "#": "thirty forty fifty sixty seventy eighty ninety hundred thousand million billion half twice thrice "
    "first second third fourth fifth sixth seventh eighth ninth tenth 零 一 二 两 三 四 五 六 七 八 九 十 百 千 万",
    "<operator>": "+ - * / ^",
    "<order>": "< > le ge",
    "<extreme>": "largest smallest",
    "<property>": "odd even positive negative prime composite",
    "<asked>": "sum product difference area perimeter volume radius diameter mean median mode",
    "<function>": "sin cos tan cot sec csc",
    "<polygon>": "triangle square pentagon hexagon heptagon octagon decagon dodecagon",
}
_SIGNS = ("+", "-")
_FAMILY_OF = {token: family for family, tokens in _FAMILIES.items() for token in tokens.split()}


class Wording(NamedTuple):
    """A text's words, numbers and signs without its markup. Diagrams stand apart, as many copies leave them out."""

    tokens: Tokens
    diagram: Tokens

    @classmethod
    def of(cls, text: str) -> "Wording":
        parts = _DIAGRAM.split(unicodedata.normalize("NFKC", text.replace("²", "^2").replace("³", "^3")).lower())
        return cls(_tokens(" ".join(parts[::2])), _tokens(" ".join(parts[1::2])))

    @property
    def numbers(self) -> set[str]:
        return _numbers(self.tokens)


class Likeness(NamedTuple):
    """`similarity` runs from 0 to 100; `conflict` means that the two differ in a number or the like."""

    similarity: float
    conflict: bool


def likeness(prompt: Wording, problem: Wording) -> Likeness:
    """The prompt may hold instructions or examples around the problem."""
    if len(problem.tokens) + len(problem.diagram) > _MOST_TOKENS:
        return Likeness(0, _other_numbers(prompt.tokens, problem.tokens))
    asked, similarity = prompt.tokens, fuzz.ratio(prompt.tokens, problem.tokens)
    if similarity < CLOSE_COPY and len(asked) > len(problem.tokens) > 0:
        enough = max(similarity, SIMILAR) if len(problem.tokens) >= LONG_TEXT else CLOSE_COPY
        if part := fuzz.partial_ratio_alignment(problem.tokens, asked, score_cutoff=enough):
            asked, similarity = asked[max(0, part.dest_start - _MARGIN) : part.dest_end + _MARGIN], part.score
    if similarity < SIMILAR:
        return Likeness(similarity, _other_numbers(asked, problem.tokens))
    conflict = (
        _other_numbers(asked, problem.tokens)
        or _other_numbers(prompt.tokens, problem.tokens)
        or ((similarity >= CLOSE_COPY or _run_alike(asked, problem.tokens)) and _altered(asked, problem.tokens))
        or (_run_alike(prompt.diagram, problem.diagram) and _altered(prompt.diagram, problem.diagram))
    )
    return Likeness(similarity, conflict)


def _tokens(text: str) -> Tokens:
    text = _LIMITS.sub(r"\2\1", _BARE_FRACTION.sub(r"\1 ", _THOUSANDS.sub("", text.replace("−", "-"))))
    return tuple([_SAME.get(token, token) for token in _TOKEN.findall(_HYPHEN.sub(" ", _MARKUP.sub(" ", text)))])


def _family(token: str) -> str:
    return "#" if token[-1].isdigit() else _FAMILY_OF.get(token, token)


def _numbers(tokens: Tokens) -> set[str]:
    return {token for token in set(tokens) if _family(token) == "#"}


def _is_arithmetic(token: str) -> bool:
    return _family(token) == "#" or token in (*_SIGNS, "√", "!")


def _other_numbers(first: Tokens, second: Tokens) -> bool:
    """A fuller wording may name more numbers, but then the shorter one has none of its own."""
    ours, theirs = _numbers(first), _numbers(second)
    return bool(ours - theirs and theirs - ours)


def _run_alike(first: Tokens, second: Tokens) -> bool:
    """Whether the texts are close copies, numbers and signs apart."""
    ours, theirs = ([token for token in tokens if not _is_arithmetic(token)] for tokens in (first, second))
    return bool(first and second) and fuzz.ratio(ours, theirs) >= CLOSE_COPY


def _altered(first: Tokens, second: Tokens) -> bool:
    """Whether at some place a token gives way to another of its family, or a number or a term comes or goes."""
    if list(filter(_is_arithmetic, first)) == list(filter(_is_arithmetic, second)):
        first, second = (tuple(filterfalse(_is_arithmetic, tokens)) for tokens in (first, second))
    if first == second:
        return False
    for edit in Indel.opcodes(list(map(_family, first)), list(map(_family, second))):
        ours, theirs = first[edit.src_start : edit.src_end], second[edit.dest_start : edit.dest_end]
        if ours == theirs:
            continue
        changed = ours + theirs
        if edit.tag == "equal" or _is_bare_arithmetic(changed) or changed[0] in _SIGNS or changed[-1] in _SIGNS:
            return True
    return False


def _is_bare_arithmetic(tokens: Tokens) -> bool:
    """An operator alone does not count: a product or a fraction can be written without one."""
    operands = [token for token in tokens if _family(token) != "<operator>"]
    return bool(operands) and all(map(_is_arithmetic, operands))
