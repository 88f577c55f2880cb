r"""Rewrite LaTeX, plain text, Unicode and Markdown into one notation.

In that notation each symbol is one character (see `_symbols`), each word starts with §, every argument of
\frac, \binom, \sqrt, ^ and _ is in braces, and a matrix is ⟦a&b¶c&d⟧.
"""

import re
import unicodedata

from ._brackets import closing_brace, closing_bracket
from ._symbols import CHARACTERS, COMMANDS
from ._words import FUNCTIONS, SYMBOL_WORDS, UNIT_LETTERS, is_unit, is_word
from .limits import MAX_TOKENS, PastLimitError

_SUPERSCRIPT = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿˣⁱᵏ]+")
_SUBSCRIPT = re.compile("[₀-₉ₙₖ]+")
_STYLED_LETTER = re.compile("[\U0001d400-\U0001d7ffℎ]")
_CHINESE = re.compile(
    r"或者?|以及|[和与及且]|等于|(?<![不因])[为是]|(?:(?![或和与及且]|(?<![不因])[为是]|等于)[\u4e00-\u9fff])+"
)
_CHINESE_JOINERS = {"或": "or", "或者": "or", "为": "is", "是": "is", "等于": "is"} | dict.fromkeys(
    ("和", "与", "及", "以及", "且"), "and"
)

_BOLD = re.compile(r"(?<![\w)}])(\*\*|__)(?=\S)(.+?)\1(?![\d(])|(?<![\w)}*])(\*)([^*\s][^*]*)\*(?![\w(*])")
_POWER = re.compile(r"(?<=[\w)}])(?:\*\*| \*\* )(?=[\w(-])")
_HTML_SCRIPT = re.compile(r"<(su[pb])>(.*?)</su[pb]>")
_ASCII_SYMBOLS = {"<=": "≤", ">=": "≥", "=>": "⇒", "+/-": "±", "+-": "±", "...": "…", "==": "=", "!=": "≠", "~": " "}
_ASCII_SYMBOL = re.compile(r"<=|>=|=>|\+/-|(?:^|(?<== ))\+-|\.\.\.|==|(?<= )!=|(?<=[xyt])!=|~|\*\*|[\"`]")

_DOUBLED_BACKSLASH = re.compile(r"\\\\(?=[a-zA-Z]{2})")
_TIGHT_COMMA = re.compile(r"(?<=\d)(?:,\\!\s*|\{,\}\s*)(?=\d{3}(?!\d))")
_BRACED_SIGN = re.compile(r"\{([,:.=-])\}(?<!\^\{-\})")
_INVISIBLE = re.compile(
    r"\\(?:left|right)\.|\\(?:[hv]space|phantom|color|textcolor|tag)\*?\{[^{}]*\}|(?<=\\\\)\[[\d.]+\w\w\]|(?<!\\)\$"
)
_NUMBER_SET = re.compile(r"\\(?:mathbb|Bbb|mathbf(?=\s*\{?R))\s*(?:\{([RZNQC])\}|([RZNQC]))")
_NUMBER_SETS = {"R": "ℝ", "Z": "ℤ", "N": "ℕ", "Q": "ℚ", "C": "ℂ"}
_WRAPPER = re.compile(
    r"\\(?:(text(?:bf|it|rm|sf|tt|normal|up)?|mbox|hbox|mathrm|emph|operatorname)"
    r"|math(?:bf|it|sf|tt|cal)|boldsymbol|bm|boxed|fbox|underline|vec|overrightarrow)\s*\{"
)
_ENVIRONMENT = re.compile(r"\\begin\{(\w+)\*?\}(?:(?<=array\})\s*\{[lcr| ]*\})?(.*?)\\end\{\1\*?\}", re.DOTALL)
_COMMAND = re.compile(r"\\([a-zA-Z]+|.)", re.DOTALL)
_LETTERS = re.compile(r"(?<![\\§A-Za-z])(?:[a-z]-(?=[a-z]{4}))?[A-Za-z]+(?:'[st]\b)?")
_GLUED_FUNCTION = re.compile(r"([ixyn]?)(sin|cos|tan|sqrt|ln|log)([xy]?)")
_LETTER_UNION = re.compile(r"(?:(?<=[)\]])|(?<=[)\]] ))U ?[(\[]")
_CLOCK = re.compile(r"(?<![A-Za-z])([AaPp])\. ?§?([Mm])\b\.?")
_INFIX = re.compile(r"\\(over|choose)(?![a-z])")

_UNBRACED = re.compile(r"\\(?:frac|binom) ?(?! ?\{[^{}]*\}\{)|\\(?:sqrt|overline|dot)(?![a-z]) ?(?! ?\{)|[\^_](?!\{)")
_ONE_TOKEN = re.compile(r"\\[a-z]+|§[^\W\d]+|\S")
_NUMBER_OR_TOKEN = re.compile(r"[-+]?(?:\d+(?:\.\d+)?|\\[a-z]+|§[^\W\d]+|\S)")
_DEGREE = re.compile(r"(?:\{\})?\^\{\s*°\s*\}|(?<=\d)\^\{o\}")
_ORDINAL = re.compile(r"(?<=\d)\s*(?:\^\{\s*§?(?:st|nd|rd|th)\s*\}|§(?:st|nd|rd|th)\b)")
_NAMED_SUBSCRIPT = re.compile(r"_\{\s*[\\§]?([^\W\d]+)\s*\}")
_SPACED_THOUSANDS = re.compile(r"(?<![\d.])\d{1,3}(?: \d{3})+(?![\d/])")
_SPACE_IN_GROUP = re.compile(r"(?<=[{(\[]) | (?=[})\]{^]|_\{)")
_INVERSE = re.compile(r"\\(sin|cos|tan|cot|sec|csc) ?\^\{-1\}")


def normalise(text: str) -> str:
    if not text.isascii():
        text = _from_unicode(text)
    if "*" in text or "__" in text:
        text = _POWER.sub("^", _BOLD.sub(lambda bold: bold[2] or bold[4], text))
    if "<su" in text:
        text = _HTML_SCRIPT.sub(lambda script: f"{'^' if script[1] == 'sup' else '_'}{{{script[2]}}}", text)
    if "\\" in text or "$" in text or "{" in text:
        text = _from_latex(text)
    text = _ASCII_SYMBOL.sub(lambda symbol: _ASCII_SYMBOLS.get(symbol[0], ""), text)
    text = _LETTERS.sub(_mark_plain_word, _CLOCK.sub(r" §\1\2", text))
    text = _SPACE_IN_GROUP.sub("", " ".join(text.split()))
    text = _brace_arguments(text)
    if "^" in text or "§" in text:
        text = _INVERSE.sub(r"\\arc\1 ", _ORDINAL.sub("", _DEGREE.sub("°", text)))
    if "_" in text:
        text = _NAMED_SUBSCRIPT.sub(r"_{\1}", text)
    return _SPACED_THOUSANDS.sub(lambda number: number[0].replace(" ", ""), text)


def compact(text: str) -> str:
    """Normalised text as it is compared letter for letter: no spaces, and words without case."""
    if "§" in text:
        text = re.sub(r"§(\w+)", lambda word: word[1].casefold(), text)
    return re.sub(r"(?<!\d) | (?!\d)", "", text)


def _from_unicode(text: str) -> str:
    text = _SUPERSCRIPT.sub(lambda run: f"^{{{unicodedata.normalize('NFKC', run[0])}}}", text)
    text = _SUBSCRIPT.sub(lambda run: f"_{{{unicodedata.normalize('NFKC', run[0])}}}", text)
    text = _STYLED_LETTER.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
    text = text.replace("，", ", ").translate(CHARACTERS)
    return _CHINESE.sub(lambda run: f" §{_CHINESE_JOINERS.get(run[0], run[0])} ", text)


def _from_latex(text: str) -> str:
    if "\\begin" not in text:
        text = _DOUBLED_BACKSLASH.sub(r"\\", text)
    text = _BRACED_SIGN.sub(r"\1", _TIGHT_COMMA.sub("", _INVISIBLE.sub("", text)))
    text = _NUMBER_SET.sub(lambda name: _NUMBER_SETS[name[1] or name[2]], text)
    for wrapper in reversed(list(_WRAPPER.finditer(text))):
        end = closing_brace(text, wrapper.end() - 1)
        if end >= 0:
            content = text[wrapper.end() : end]
            if wrapper[1]:
                content = _mark_text_words(content)
            before = text[: wrapper.start()]
            if before.endswith(("^", "_")):
                content = f"{{{content}}}"
            # The spaces keep letters inside and outside from running together into a word.
            text = before + " " * before[-1:].isalpha() + content + " " * content[-1:].isalpha() + text[end + 1 :]
    text = _ENVIRONMENT.sub(_environment, text.replace(r"\not=", "≠").replace(r"\not\in", "∉"))
    text = _COMMAND.sub(lambda command: COMMANDS.get(command[1], command[0]), text)
    if infix := _INFIX.search(text):
        start = next(
            (at for at in range(infix.start(), -1, -1) if text[at] == "{" and closing_brace(text, at) > infix.start()),
            -1,
        )
        end = closing_brace(text, start) if start >= 0 else len(text)
        command = r"\frac" if infix[1] == "over" else r"\binom"
        top, bottom = text[start + 1 : infix.start()], text[infix.end() : end]
        text = f"{text[: max(start, 0)]}{command}{{{top}}}{{{bottom}}}{text[end + 1 :]}"
    return text


def _environment(environment: re.Match[str]) -> str:
    name, body = environment[1], environment[2].strip().removesuffix("\\\\")
    if name in ("pmatrix", "bmatrix", "matrix", "smallmatrix", "array") and "=" not in body:
        return f"⟦{body}⟧"
    if name in ("vmatrix", "Vmatrix"):
        return environment[0]
    return re.sub(
        r",?\s*\\\\(?:\s*&?\s*(?==))?", lambda end: " " if body[end.end() :][:1] == "=" else ", ", body
    ).replace("&", " ")


def _mark_text_words(content: str) -> str:
    r"""Inside \text, any run of letters is a word, and a lone letter is one if it can be a unit."""
    is_formula = bool(re.search(r"[=+]|(?<!\^)(?<!\^\{)\d[A-Za-z]", content))

    def mark(letters: re.Match[str]) -> str:
        word = letters[0]
        if is_formula or word in FUNCTIONS or word in SYMBOL_WORDS or (len(word) == 1 and word not in UNIT_LETTERS):
            return word
        return f" §{word}"

    return _LETTERS.sub(mark, _CLOCK.sub(r" §\1\2", content))


def _mark_plain_word(letters: re.Match[str]) -> str:
    word, text = letters[0], letters.string
    if len(word) == 1:
        return "∪" if _LETTER_UNION.match(text, letters.start()) else word
    lower = re.sub(r"^a(?=(?:sin|cos|tan)$)", "arc" if text[letters.end() :][:1] == "(" else "a", word.lower())
    if lower in SYMBOL_WORDS:
        return SYMBOL_WORDS[lower]
    following = text[letters.end() :].lstrip()[:1]
    if lower in FUNCTIONS and (
        following == "(" or (following not in "=:,.;)/" and lower not in ("min", "max", "floor", "sec"))
    ):
        return {"cbrt": r"\sqrt[3]", "lg": r"\log "}.get(lower, f"\\{lower} ")
    if glued := _GLUED_FUNCTION.fullmatch(word):
        return f"{glued[1]}\\{glued[2]} {glued[3]}"
    after_digit = text[: letters.start()][-1:].isdigit()
    if (
        after_digit
        and len(word) <= 3
        and not is_unit(word)
        and lower not in ("st", "nd", "rd", "th", "am", "pm", "or", "and")
    ):
        return word
    return f" §{word.replace('-', '')}" if is_word(word) else word


def _brace_arguments(text: str) -> str:
    # From the right, so that an argument which is itself a command is complete when it is reached.
    commands = list(_UNBRACED.finditer(text))
    if len(commands) > MAX_TOKENS // 2:
        raise PastLimitError
    for command in reversed(commands):
        name, position = command[0].strip(), command.end()
        if name == r"\sqrt" and text[position : position + 1] == "[":
            position = closing_bracket(text, position) + 1
            if position == 0:
                continue
        head = text[:position].rstrip()
        takes_two = name in (r"\frac", r"\binom")
        # \log_28 is the logarithm of 8, but x^10 and \sqrt12 are how people type x^{10} and \sqrt{12}.
        one_digit = takes_two or (
            name == "_" and head.endswith(r"\log_") and not re.match(r"\d+[ (\\{]", text[position:])
        )
        for _ in range(1 + takes_two):
            argument, position = _argument(text, position, _ONE_TOKEN if one_digit else _NUMBER_OR_TOKEN)
            if name == "^" and text[position : position + 2] == "^{":  # towers rise from the top
                tower, end = _argument(text, position + 1, _ONE_TOKEN)
                argument, position = f"{argument}^{{{tower}}}", end
            head += f"{{{argument}}}"
        text = head + text[position:]
    return text


def _argument(text: str, position: int, token: re.Pattern[str]) -> tuple[str, int]:
    """The argument at `position`, without its brackets, and where it ends."""
    position += text[position : position + 1] == " "
    if text[position : position + 1] in ("{", "(") and (end := closing_bracket(text, position)) >= 0:
        return text[position + 1 : end], end + 1
    match = token.match(text, position)
    if match is None:
        return "", position
    end = match.end()
    while "\\" in match[0] and text[end : end + 1] in ("{", "[") and (closing := closing_bracket(text, end)) >= 0:
        end = closing + 1
    return text[position:end], end
