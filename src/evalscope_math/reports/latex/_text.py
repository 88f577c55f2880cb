"""Text as LaTeX, and how much room it takes."""

import re
import string
import unicodedata
from itertools import groupby

from .._escaping import terminal_text

_GREEK = dict(
    zip(
        "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ",
        "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon varphi "
        "chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega".split(),
        strict=True,
    )
)
_SYMBOLS = {"±": "pm", "×": "times", "·": "cdot", "≤": "le", "≥": "ge", "≠": "ne", "→": "to", "∞": "infty"}
_MARKS = {"†": "dagger", "‡": "ddagger", "§": "mathsection", "¶": "mathparagraph"}
_SPELLINGS = (
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {sign: f"$\\{name}$" for sign, name in (_GREEK | _SYMBOLS).items()}
    | {sign: f"$^\\{name}$" for sign, name in _MARKS.items()}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",  # after \\ a bracket or a star would be read as an option
        "*": "{*}",
        "`": "{`}",  # no ligature with ! or ?
        "\N{MINUS SIGN}": "$-$",
        "\N{EN DASH}": r"\textendash{}",
        "\N{EM DASH}": r"\textemdash{}",
        "\N{RIGHT SINGLE QUOTATION MARK}": "'",
        "\N{NO-BREAK SPACE}": "~",
        "…": r"\dots{}",
    }
)
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030c\u0327", "`'^~\"vc", strict=True))

# In ems of Computer Modern, the widest of the usual text fonts, rounded up.
_WIDTHS = (
    dict.fromkeys("0123456789acegoz/*$", 0.5)
    | dict.fromkeys("bdhknpquvxyS", 0.56)
    | dict.fromkeys("rstI()_", 0.4)
    | dict.fromkeys("fj- ", 0.34)
    | dict.fromkeys("il.,:;'!|[]", 0.28)
    | dict.fromkeys("m%#", 0.84)
    | dict.fromkeys(_MARKS, 0.55)
    | dict.fromkeys("MW…\N{EM DASH}∞→", 1.2)
)
_OTHER_WIDTH = 0.79
_CODE_POINT_WIDTH = 4.6
_PROSE_WORD = 15.0
_UNBREAKABLE = re.compile(r"[^ -]+")


def latex_text(text: str) -> str:
    """What only some engines can print is in `\\nonlatin`, with its code points for the others."""
    parts = []
    for foreign, group in groupby(_one_line(text), lambda character: _spelling(character) is None):
        run = "".join(group)
        if foreign:
            parts.append(f"\\nonlatin{{{run}}}{{{' '.join(f'U+{ord(character):04X}' for character in run)}}}")
        else:
            parts += [_spelling(character) or "" for character in run]
    return re.sub("-(?=-)", "-{}", "".join(parts))


def latex_prose(text: str, room: float = _PROSE_WORD) -> str:
    """With places to break a line inside each word that is wider than `room` ems."""
    text = _one_line(text)
    cuts = [cut for word in _UNBREAKABLE.finditer(text) for cut in _cuts(word, room)]
    pieces = (text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True))
    return r"\allowbreak{}".join(map(latex_text, pieces))


def width(text: str) -> float:
    """In ems, and rather too much than too little."""
    return sum(
        _CODE_POINT_WIDTH if _spelling(character) is None else _WIDTHS.get(character, _OTHER_WIDTH)
        for character in _one_line(text)
    )


def _one_line(text: str) -> str:
    return unicodedata.normalize("NFC", terminal_text(text))


def _spelling(character: str) -> str | None:
    if character in _SPELLINGS or character.isascii():
        return _SPELLINGS.get(character, character)
    parts = unicodedata.normalize("NFD", character)
    if parts[0] in string.ascii_letters and parts[1:] in _ACCENTS:
        return f"\\{_ACCENTS[parts[1:]]}{{{parts[0]}}}"
    return None


def _cuts(word: re.Match[str], room: float) -> list[int]:
    """After the separators in the word, and wherever a piece would otherwise outgrow the room."""
    room -= width("-")  # which may follow, on the same line
    if width(word[0]) <= room:
        return []
    cuts, used, previous = [], 0.0, ""
    for position, character in enumerate(word[0], word.start()):
        if previous and (previous in "/_," or used + width(character) > room):
            cuts.append(position)
            used = 0.0
        used, previous = used + width(character), character
    return cuts
