"""One character for each symbol, however LaTeX or Unicode spells it."""

import unicodedata

_SPELLINGS = {
    "": r"left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr displaystyle textstyle "
    r"scriptstyle limits rm bf it ! hline checkmark blacksquare qed",
    " ": r", ; : > quad qquad enspace thinspace space ( ) [ ]",
    "*": "cdot times ast bullet",
    "/": "div",
    "±": "pm",
    "∓": "mp",
    "<": "lt",
    ">": "gt",
    "≤": "le leq leqslant leqq",
    "≥": "ge geq geqslant geqq",
    "≠": "ne neq",
    "=": "equiv",
    "≈": "approx simeq doteq",
    "∈": "in",
    "∉": "notin",
    "∪": "cup bigcup",
    "∩": "cap bigcap",
    "∖": "setminus backslash smallsetminus",
    "∞": "infty infin",
    "∅": "emptyset varnothing empty",
    "°": "circ degree textdegree",
    "%": "%",
    "&": "&",
    "¤": "$ textdollar",
    "⦃": "{ lbrace",
    "⦄": "} rbrace",
    "(": "langle",
    ")": "rangle",
    "[": "lbrack",
    "]": "rbrack",
    "⌊": "lfloor",
    "⌋": "rfloor",
    "⌈": "lceil",
    "⌉": "rceil",
    "|": "vert lvert rvert mid |",
    ":": "colon",
    "…": "ldots cdots dots",
    "∠": "angle measuredangle",
    "△": "triangle",
    "'": "prime",
    "¶": "\\ newline cr",
    "⇒": "implies Rightarrow Longrightarrow",
    " §or ": "lor vee",
    " §and ": "land wedge",
    " §for §all ": "forall",
    " §mod ": "mod bmod pmod",
    r"\frac ": "frac dfrac tfrac cfrac nicefrac sfrac",
    r"\binom ": "binom dbinom tbinom",
    r"\overline ": "overline bar",
    r"\log ": "lg",
    "λ": "lambda",
    "Λ": "Lambda",
    "ε": "varepsilon",
    "φ": "varphi",
    "θ": "vartheta",
    "l": "ell",
}
_GREEK = "alpha beta gamma delta epsilon zeta eta theta kappa mu nu xi pi rho sigma tau phi chi psi omega".split()

COMMANDS = {name: symbol for symbol, names in _SPELLINGS.items() for name in names.split()}
COMMANDS |= {" ": " ", "\n": " "}
COMMANDS |= {name: unicodedata.lookup(f"GREEK SMALL LETTER {name}") for name in _GREEK}
COMMANDS |= {name.title(): unicodedata.lookup(f"GREEK CAPITAL LETTER {name}") for name in _GREEK}

_LOOKALIKES = {
    "-": "−–—‐‑﹣",
    "*": "×·⋅∙∗•",
    "/": "÷⁄∕",
    " ": "\u00a0\u2002\u2003\u2005\u2009\u200a\u202f\u3000§",
    "": "\u200b\u200c\u200d\u2060\ufeff\ufe0f“”「」✅✓",
    "≤": "⩽≦",
    "≥": "⩾≧",
    "=": "≡",
    "°": "º˚∘",
    "°C": "℃",
    "°F": "℉",
    "(": "⟨〈",
    ")": "⟩〉",
    "[": "【",
    "]": "】",
    ",": "、",
    ".": "。",
    ":": "∶",
    "'": "′’",
    "|": "∣",
    "…": "⋯",
    "∅": "Ø⌀",
    "φ": "ϕ",
    "¤": "€£¥￥",
    r"\sqrt ": "√",
    r"\sqrt[3]": "∛",
    r"\sqrt[4]": "∜",
}
_FULL_WIDTH = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_VULGAR_FRACTIONS = {
    ord(glyph): r"\frac{{{}}}{{{}}}".format(*unicodedata.normalize("NFKC", glyph).split("⁄"))
    for glyph in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒"
}
CHARACTERS = (
    _FULL_WIDTH | _VULGAR_FRACTIONS | {ord(glyph): plain for plain, glyphs in _LOOKALIKES.items() for glyph in glyphs}
)
