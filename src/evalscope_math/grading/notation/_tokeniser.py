"""The tokeniser: LaTeX, plain text, Unicode and Markdown become one row of tokens, and dress becomes none."""

import re
import unicodedata
from functools import lru_cache

from . import words
from ._spelling import OPERATORS, is_word
from ._symbols import FUNCTIONS, NUMBER_SETS, SYMBOLS, TEXT_WRAPPERS, WRAPPERS
from ._tokens import Token, Tokens, Type, sign
from ._units import UNITS, is_currency

_LEXEME = re.compile(
    r"""\s*+(?:
    (?P<repeating>[0-9]*\.[0-9]*[ ]?
        (?:\\(?:overline|bar)\{?[0-9]+\}?|\([0-9]+\)(?=[\s$]*\Z)|\\dot\{?[0-9]\}?(?:[0-9]*\\dot\{?[0-9]\}?)?))
    |(?P<number>(?<![\w.)}])\.[0-9]+
        |(?:[1-9][0-9]{0,2}(?:(?:,|[ ]?\{[ ]?,[ ]?\}[ ]?|,\\![ ]*|\\[, ][ ]?|[ \u2009\u202f])[0-9]{3}(?![0-9]))+|[0-9]+)
        (?:(?:\.|\{[,.]\})[0-9]+)?(?:[eE][-+]?[0-9]+(?![a-z]))?)
    |(?P<abbreviation>[AaPp]\.[ ]?[Mm]\b\.?|(?:Mrs?|Ms|Dr|Rs|sq|cu)\.)
    |(?P<phrase>i\.e\.|e\.g\.|for[ ]example|negative(?=[ ](?:[0-9]|inf))|per[ ]cent\b|(?:np|math)\.log(?=\())
    |(?P<invisible>(?:np|numpy|math|sympy|sp)\.(?=[a-z])|\\(?:left|right)\.|\(without[ ]quotes\)|です|である|입니다
        |\\(?:[hv]space|[hv]?phantom|color|textcolor|tag)\*?\{[^{}]*\})
    |(?P<letters>[A-Za-zÀ-ÖÙ-öù-ɏ]+(?:['’](?:s|t|m|ve|ll|re|d)\b(?<![A-Zf-hx-z]'[a-z]))?)
    |(?P<degree>(?:\{\})?\^[ ]?(?:\{[ ]?(?:\\circ|°|o)[ ]?\}|\\circ))
    |\\begin\{(?P<begin>\w+)\*?\}(?:(?<=array\})\s*\{[lcr|@{} ]*\})?|\\end\{(?P<end>\w+)\*?\}
    |(?P<row>\\\\(?![a-z]{3})(?:\[[0-9.]+\w\w\])?)
    |(?P<command>\\not(?:=|\\in|\\equiv)|\\?\\[A-Za-z]+|\\.)
    |(?P<ruler>(?<!\S)-{3,}+(?!\S))
    |(?P<stars>\*{1,3}|__)
    |(?P<script>[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿˣⁱᵏ]+|[₀-₉ₙₖ]+)
    |(?P<chinese>[一-鿿]+)
    |(?P<foreign>[Ѐ-෿぀-ヿ가-힯]+)
    |\{(?P<braced>[,:=])\}
    |(?P<symbol><=|>=|=>|->|==|:=|\+/-|\.\.\.|(?<=[ xyt])!=|.)|\Z)""",
    re.VERBOSE | re.DOTALL,
)
_CHINESE_WORDS = sorted(
    (word for word in (*words.TRANSLATIONS, *words.FACTORS, *UNITS) if word >= "一"), key=len, reverse=True
)
_CHINESE_WORD = re.compile("{0}|(?:(?!{0}).)+".format("|".join(_CHINESE_WORDS)))
_GLUED_FUNCTION = re.compile(r"([ixyn]?)(sin|cos|tan|sqrt|ln|log)([xy]?)")
_PHRASES = {"for example": (Type.WORD, "e.g."), "negative": (Type.SIGN, "-"), "per cent": (Type.SIGN, "%")}
_PHRASES |= dict.fromkeys(("np.log", "math.log"), (Type.SIGN, r"\ln"))
_ALSO_WORDS = frozenset(("min", "max", "floor", "sec"))
_FIRST_EMOJI = "☀"
_MAX_CACHED_LENGTH = 300


def tokenise(text: str) -> Tokens:
    """The tokens of any text. A cut through a formula or a sentence is no error: it leaves brackets unmatched."""
    return _cached_tokens(text) if len(text) <= _MAX_CACHED_LENGTH else _Tokeniser(text).run()


@lru_cache(maxsize=4096)
def _cached_tokens(text: str) -> Tokens:
    return _Tokeniser(text).run()


def _type_of(text: str) -> Type:
    if (len(text) > 1 and text.isalpha()) or (not text.isascii() and is_currency(text) and not text.isalpha()):
        return Type.WORD
    return Type.LETTER if text.isalpha() and text not in NUMBER_SETS.values() else Type.SIGN


class _Tokeniser:
    """Each group of `_LEXEME` is handled by the method of its name."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens: list[Token] = []
        self._start = self._stop = 0
        self._gap = ""
        self._wrapper = ""  # a command such as \text that waits for its brace
        self._braces: list[str] = []  # the wrapper of each open brace, or "" for a brace that groups
        self._upright = 0
        self._environments: list[str] = []
        self._emphasis = ""

    def run(self) -> Tokens:
        for lexeme in _LEXEME.finditer(self._text):
            if group := lexeme.lastgroup:
                last_stop = self._stop
                self._start, self._stop = lexeme.end() - len(lexeme[0].lstrip()), lexeme.end()
                if self._start > last_stop:
                    self._space(self._text[last_stop : self._start])
                _HANDLERS[group](self, lexeme[group])
        return tuple(self._tokens)

    def _add(self, kind: Type, text: str) -> None:
        if text in NUMBER_SETS and "mathbb" in (self._wrapper, *self._braces[-1:]):
            kind, text = Type.SIGN, NUMBER_SETS[text]
        bold = len(self._emphasis) > 1
        self._tokens.append(Token(kind, text, self._start, self._stop, self._gap, self._upright > 0, bold))
        self._gap = self._wrapper = ""

    def _last(self, back: int = 1) -> Token:
        return self._tokens[-back] if len(self._tokens) >= back else _NOTHING

    def _following(self) -> str:
        return self._text[self._stop : self._stop + 1]

    def _space(self, text: str) -> None:
        self._gap = "\n" if "\n" in text else self._gap or " "

    def _invisible(self, _: str) -> None:
        pass

    def _number(self, text: str) -> None:
        if not text.isdigit():
            groups = text.replace(" ", "").split("{,}")
            if len(groups) == 2 and (text[0] == "0" or len(groups[0]) > 3 or len(groups[1].partition(".")[0]) != 3):
                text = ".".join(groups)  # a decimal comma
            # Only a bare comma can separate the items of a list.
            kept = "0123456789.eE+-" + ("," if "\\" not in text and "{" not in text else "")
            text = "".join(character for character in text if character in kept)
        self._add(Type.NUMBER, text)

    def _repeating(self, text: str) -> None:
        head, _, period = text.replace("(", "\\").partition("\\")
        self._add(Type.NUMBER, f"{head.strip()}({''.join(filter(str.isdigit, period))})")
        if text.count("}") > text.count("{"):
            self._symbol("}")

    def _abbreviation(self, text: str) -> None:
        self._add(Type.WORD, text.replace(".", "").replace(" ", "").lower())

    def _phrase(self, text: str) -> None:
        self._add(*_PHRASES.get(text, (Type.WORD, text)))

    def _ruler(self, _: str) -> None:
        self._add(Type.SIGN, ".")

    def _degree(self, _: str) -> None:
        self._add(Type.SIGN, "°")

    def _letters(self, letters: str) -> None:
        lower = letters.lower().replace("’", "'")
        is_in_text = self._upright and not letters.isupper()
        if len(letters) == 1:
            self._letter(letters)
        elif lower in SYMBOLS:
            self._symbol(lower)
        elif lower in FUNCTIONS and (lower not in _ALSO_WORDS or self._following() in ("(", "{")):
            self._add(Type.SIGN, "\\" + lower)
        elif glued := _GLUED_FUNCTION.fullmatch(letters):
            for part in filter(None, glued.groups()):
                self._letters(part)
        elif is_in_text or is_word(letters, self._last(), self._gap, self._following()):
            self._word(lower)
        else:
            for offset, letter in enumerate(letters, start=self._start):
                self._start, self._stop = offset, offset + 1
                self._add(Type.LETTER, letter)

    def _letter(self, letter: str) -> None:
        ahead = self._text[self._stop : self._stop + 8]
        word = ahead[1:].partition(" ")[0].rstrip(".,}")
        before_word = ahead[:1] == " " and word.isalpha() and len(word) > 1 and word not in ("is", "and", "or")
        if letter in "aAI" and self._last().text not in OPERATORS and (before_word or ahead.startswith((" }", " $"))):
            self._add(Type.WORD, letter.lower())
        elif letter == "U" and self._last().text in (")", "]"):
            self._add(Type.SIGN, "∪")
        elif letter == "x" and self._last().type is Type.NUMBER and self._gap and ahead[1:2].isdigit():
            self._add(Type.SIGN, "*")
        else:
            self._add(Type.LETTER, letter)

    def _word(self, word: str) -> None:
        follows_hyphen = not self._gap and self._last().text == "-" and not self._last().gap
        if follows_hyphen and (stem := self._last(2)).type is not Type.SIGN:
            del self._tokens[-2:]
            word, self._start, self._gap = f"{stem.text}-{word}", stem.start, stem.gap
        self._add(Type.WORD, words.TRANSLATIONS.get(word, word))

    def _chinese(self, run: str) -> None:
        offset = self._start
        for word in _CHINESE_WORD.finditer(run):
            self._start, self._stop = offset + word.start(), offset + word.end()
            self._add(Type.WORD, words.TRANSLATIONS.get(word[0], word[0]))

    def _foreign(self, word: str) -> None:
        self._word(word.lower())

    def _command(self, command: str) -> None:
        command = command[1:] if command.startswith("\\\\") else command  # escaped twice
        if command[1:] in TEXT_WRAPPERS or command[1:] in WRAPPERS:
            self._wrapper = "mathbb" if command == r"\Bbb" else command[1:]
        else:
            self._symbol(command)

    def _braced(self, text: str) -> None:
        self._symbol(text)

    def _symbol(self, spelling: str) -> None:
        text = SYMBOLS.get(spelling, spelling)
        if spelling == "$" and self._following().isdigit() and self._text.count("$") == 1:
            self._add(Type.WORD, "dollar")
        elif text == " " or (text == "&" and self._environments[-1:] == [""]):
            self._space(" ")
        elif text in ("{", "}"):
            self._brace(text)
        elif text == "!" and (self._last().type is Type.WORD or self._text.endswith("**", 0, self._start)):
            self._add(Type.SIGN, ".")
        elif spelling == r"\rm" and self._last().text == "{":  # the old way to write \mathrm{
            self._wrapper, self._gap = "mathrm", self._tokens.pop().gap
            self._braces.pop()
            self._brace("{")
        elif spelling == text and not text.isascii():
            self._unicode(text)
        elif text:
            if text in ("=", "≈") and self._last().text == "\\\\":  # a chain goes on in the next row
                self._tokens.pop()
            self._add(_type_of(text), text)

    def _unicode(self, character: str) -> None:
        plain = character if character in ("…", *NUMBER_SETS.values()) else unicodedata.normalize("NFKC", character)
        if plain.isdigit() and self._last().type is Type.NUMBER and self._last().end == self._start:  # full width
            self._tokens[-1] = self._last()._replace(text=self._last().text + plain, end=self._stop)
        elif plain != character:
            self._spell(plain)
        elif character < _FIRST_EMOJI or unicodedata.category(character) != "So":
            self._add(_type_of(character), character)

    def _script(self, run: str) -> None:
        self._spell(f"{'_' if '₀' <= run[0] <= 'ₜ' else '^'}{{{unicodedata.normalize('NFKC', run)}}}")

    def _spell(self, plain: str) -> None:
        """Add the tokens of a plainer spelling in this lexeme's place."""
        for token in tokenise(plain):
            self._add(token.type, token.text)

    def _brace(self, brace: str) -> None:
        if brace == "{":
            wrapper, self._wrapper = self._wrapper, ""
            self._braces.append(wrapper)
            self._upright += wrapper in TEXT_WRAPPERS
        else:
            # A brace that closes nothing belongs to dress that began before the text did.
            wrapper = self._braces.pop() if self._braces else "boxed"
            self._upright -= wrapper in TEXT_WRAPPERS
        if not wrapper:
            self._add(Type.SIGN, brace)

    def _stars(self, stars: str) -> None:
        before, after = self._text[self._start - 1 : self._start], self._following()
        ends_operand = before.isascii() and (before.isalnum() or before in (")", "}"))
        is_spaced = before == after == " "
        if self._emphasis and len(stars) >= len(self._emphasis) and not (is_spaced and stars == "*"):
            self._emphasis = ""
        elif stars == "*" and self._tokens and (before in "^{" or (after and (ends_operand or is_spaced))):
            self._add(Type.SIGN, "*")
        elif stars == "**" and (is_spaced or (ends_operand and (after.isalnum() or after in ("(", "-")))):
            self._add(Type.SIGN, "^")
        elif stars == "*" and self._tokens and after and "*" not in self._text[self._stop : self._stop + 80]:
            self._add(Type.SIGN, "*")  # it opens no emphasis
        elif after.strip() and not ends_operand:
            self._emphasis = stars

    def _begin(self, name: str) -> None:
        body = self._text[self._stop : self._stop + 400].partition(r"\end")[0]
        if name.endswith("cases") or (self._last().text == r"\{" and name in ("array", "aligned")):
            if not name.endswith("cases"):
                self._tokens.pop()
            opener = r"\begin{cases}"
        elif name in ("pmatrix", "bmatrix", "matrix", "smallmatrix", "array") and "=" not in body:
            opener = r"\begin{matrix}"
        else:
            opener = "" if "matrix" not in name else "\\" + name
        self._environments.append(opener)
        if opener:
            self._add(Type.SIGN, opener)

    def _end(self, _: str) -> None:
        if self._last().text == "\\\\":
            self._tokens.pop()
        if self._environments and self._environments.pop():
            self._add(Type.SIGN, r"\end")

    def _row(self, _: str) -> None:
        self._add(Type.SIGN, "\\\\")


_HANDLERS = {group: getattr(_Tokeniser, "_" + group) for group in _LEXEME.groupindex}
_NOTHING = sign("")
