"""Tokens -> Formula. This finds where each bracket and argument ends; the parser gives each shape its meaning."""

from collections.abc import Callable
from fractions import Fraction

from .._verdict import UnreadableError
from ..limits import MAX_DEPTH, MAX_TOKENS, PastLimitError
from ..notation import FUNCTIONS, Token, Tokens, Type, closing, find, sign, split, texts, tokenise
from ._formula import CALL, CONSTANTS, NEGATIVE, SERIES, SUM, Formula, Term
from ._literals import number_value, rational

_BRACKETS = {"(": ")", "[": "]", "{": "}", r"\{": r"\}", "⌊": "⌋", "⌈": "⌉"}
_SHAPES = {
    "⌊": r"\lfloor #\rfloor",
    "⌈": r"\lceil #\rceil",
    r"\floor": r"\lfloor #\rfloor",
    r"\ceil": r"\lceil #\rceil",
    r"\abs": "|#|",
}
_INFIXES = {r"\over": "#/#", r"\choose": r"\binom{#}{#}"}
_OPERATORS = {"*": "*", "/": "/", "mod": r"\mod "}
_ACCENTS = (r"\overline", r"\dot", r"\ddot", r"\hat", r"\tilde", "∠")
_ATOMS = frozenset((r"\frac", r"\sqrt", r"\cbrt", r"\binom", "∞", "°", *_ACCENTS))
_FUNCTIONS = frozenset("\\" + name for name in FUNCTIONS) - _ATOMS
_TRIGONOMETRIC = (r"\sin", r"\cos", r"\tan", r"\cot", r"\sec", r"\csc")
_OF_SEVERAL = (r"\max", r"\min", r"\gcd", r"\lcm")
_PROPER_FRACTIONS = {"#/#": 3, r"\frac{#}{#}": 7, r"\frac#{#}": 5, r"\frac{#}#": 5, r"\frac##": 3, r"\frac#": 2}
"""How many tokens each spelling takes."""
_BASES = (("2", "("), ("10", "("))  # as in log2(8)
_END = sign("")
_MINUS_ONE = Formula(NEGATIVE, (Fraction(1),))


def read_formula(tokens: Tokens) -> Term | None:
    """The formula that takes up all the tokens, or None."""
    if len(tokens) == 1 and tokens[0].type is Type.NUMBER:
        return number_value(tokens[0].text)
    if len(tokens) > MAX_TOKENS:
        raise PastLimitError
    try:
        return _Reader(tokens, 0).whole()
    except UnreadableError:
        return None


class _Reader:
    def __init__(self, tokens: Tokens, depth: int) -> None:
        self._ahead = list(reversed(tokens))
        self._depth = depth
        self._open_bars = 0

    def whole(self) -> Term:
        term = self._sum()
        if infix := self._accept(*_INFIXES):
            term = Formula(_INFIXES[infix], (term, self._sum()))
        if self._ahead:
            raise UnreadableError
        return term

    def _peek(self, distance: int = 0) -> Token:
        return self._ahead[-1 - distance] if distance < len(self._ahead) else _END

    def _take(self) -> Token:
        if not self._ahead:
            raise UnreadableError
        return self._ahead.pop()

    def _accept(self, *wanted: str) -> str:
        return self._ahead.pop().text if self._ahead and self._ahead[-1].text in wanted else ""

    def _expect(self, wanted: str) -> None:
        if not self._accept(wanted):
            raise UnreadableError

    def _deeper(self, read: Callable[[], Term]) -> Term:
        self._depth += 1
        if self._depth > 2 * MAX_DEPTH:  # a function and its bracket are a level each
            raise PastLimitError
        term = read()
        self._depth -= 1
        return term

    def _read(self, tokens: Tokens) -> Term:
        return _Reader(tokens, self._depth).whole()

    def _signed(self, read: Callable[[], Term]) -> Term:
        if mark := self._accept("+", "-"):
            term = self._deeper(lambda: self._signed(read))
            return Formula(NEGATIVE, (term,)) if mark == "-" else term
        return read()

    def _sum(self) -> Term:
        terms = [self._signed(self._product)]
        while self._peek().text in ("+", "-"):
            terms.append(self._signed(self._product))
        return terms[0] if len(terms) == 1 else Formula(SUM, tuple(terms))

    def _product(self) -> Term:
        shape, factors = "#", [self._factor()]
        while True:
            if operator := self._accept(*_OPERATORS):
                shape += _OPERATORS[operator] + "#"
                factors.append(self._signed(self._factor))
            elif self._starts_factor():
                token = self._peek()
                if token.type is Type.NUMBER and isinstance(factors[-1], Fraction | str) and self._peek(1).text != "^":
                    raise UnreadableError  # `1 2` is no product
                shape += "*#" if token.gap and shape.endswith("/#") else "#"  # `1/2 x` is half of x
                factors.append(self._factor())
            else:
                return factors[0] if len(factors) == 1 else Formula(shape, tuple(factors))

    def _starts_atom(self) -> bool:
        return self._peek().type in (Type.NUMBER, Type.LETTER) or self._peek().text in _ATOMS

    def _starts_factor(self) -> bool:
        text = self._peek().text
        is_opener = text in _BRACKETS or (text == "|" and not self._open_bars)
        return self._starts_atom() or is_opener or text in _FUNCTIONS or text in SERIES

    def _factor(self) -> Term:
        term = self._deeper(self._atom)
        while mark := self._accept("^", "!"):
            if mark == "^":
                term = Formula("#^{#}", (term, self._exponent()))
            else:
                term = Formula("#!!" if self._accept("!") else "#!", (term,))
                if self._peek().text == "!":
                    raise UnreadableError
        return term

    def _exponent(self) -> Term:
        exponent = self._signed(self._argument)
        if self._accept("^"):  # towers rise from the top
            return Formula("#^{#}", (exponent, self._deeper(self._exponent)))
        return exponent

    def _argument(self) -> Term:
        r"""One atom, without what follows it. `x^10` and `\sqrt12` are how people type `x^{10}` and `\sqrt{12}`."""
        if self._peek().type is Type.NUMBER:
            return number_value(self._take().text)
        is_plain_letter = self._peek().type is Type.LETTER and self._peek(1).text != "_"
        return self._take().text if is_plain_letter else self._deeper(self._atom)

    def _one_digit(self) -> Term:
        r"""An argument as LaTeX reads it: `\frac12` is a half."""
        token = self._peek()
        if token.type is Type.NUMBER and len(token.text) > 1 and token.text[:2].isdigit():
            self._ahead[-1:] = token._replace(text=token.text[1:], gap=""), token._replace(text=token.text[0])
        return self._argument()

    def _bracketed(self) -> Tokens:
        """Take a pair of brackets, and give what it holds."""
        tokens = tuple(reversed(self._ahead))
        end = closing(tokens, 0)
        if end is None or _BRACKETS.get(tokens[0].text) != tokens[end].text:
            raise UnreadableError
        del self._ahead[-1 - end :]
        return tokens[1:end]

    def _arguments(self) -> tuple[Term, ...]:
        return tuple(map(self._read, split(self._bracketed(), ",")))

    def _atom(self) -> Term:
        text = self._peek().text
        if text in _BRACKETS and text != r"\{":  # a set, or a fractional part
            term = self._read(self._bracketed())
            return Formula(_SHAPES[text], (term,)) if text in _SHAPES else term
        token = self._take()
        if token.type is Type.NUMBER:
            return self._number(token)
        if token.type is Type.LETTER:
            return self._letter(text)
        match text:
            case "∞" | "°":
                return text
            case "|":
                self._open_bars += 1
                term = self._sum()
                self._expect("|")
                self._open_bars -= 1
                return Formula("|#|", (term,))
            case r"\frac":
                return Formula("#/#", (self._one_digit(), self._one_digit()))
            case r"\binom":
                pair = self._arguments() if self._peek().text == "(" else (self._one_digit(), self._one_digit())
                return self._binomial(pair)
            case r"\cbrt":
                return Formula(r"\sqrt[#]{#}", (Fraction(3), self._argument()))
            case r"\sqrt" if self._peek().text == "[":
                return Formula(r"\sqrt[#]{#}", (self._argument(), self._argument()))
            case r"\sqrt":
                return Formula(r"\sqrt{#}", (self._signed(self._argument),))
        if text in _ACCENTS:
            return self._name(text + self._script())
        if text in SERIES:
            return self._series(text)
        if text in _FUNCTIONS:
            return self._function(text)
        raise UnreadableError

    def _number(self, token: Token) -> Term:
        value = number_value(token.text, goes_on="." in token.text and bool(self._accept("…")))
        ahead = "".join("#" if part.text.isdigit() else part.text for part in self._ahead[:-8:-1])
        size = next((size for shape, size in _PROPER_FRACTIONS.items() if ahead.startswith(shape)), 0)
        if size and token.text.isdigit():
            part = read_formula(tuple(self._ahead[: -size - 1 : -1]))
            if part and (fraction := rational(part)) and fraction < 1:  # a mixed number
                del self._ahead[-size:]
                return value + fraction
        return value

    def _script(self) -> str:
        """A subscript, or what an accent covers, as part of a name."""
        return "".join(texts(self._bracketed() if self._peek().text == "{" else (self._take(),)))

    def _name(self, name: str) -> str:
        is_numbered = self._peek().text.isdigit() and not self._peek().gap and self._peek(1).text != "^"
        if self._accept("_") or (is_numbered and name not in CONSTANTS):
            name += "_" + self._script()
        while self._accept("'"):
            name += "'"
        return name

    def _letter(self, letter: str) -> Term:
        name = self._name(letter)
        if name.startswith("C_") and (name[2:].isdigit() or name[2:] in ("m", "n")) and self._accept("^"):
            return self._binomial((self._read(tokenise(name[2:])), self._argument()))
        if self._peek().text != "(" or name in CONSTANTS:
            return name
        if name not in ("f", "Γ") and not self._holds_arguments(name):
            return name
        arguments = self._arguments()
        if name == "Γ":
            return Formula("#!", (Formula(SUM, (arguments[0], _MINUS_ONE)),))
        return self._binomial(arguments) if name == "C" and len(arguments) == 2 else Formula(CALL, (name, *arguments))

    def _holds_arguments(self, name: str) -> bool:
        """Whether the bracket after a letter makes a call: `p(0)` and `g(x)` do, `x(x+1)` and `a(-1)^n` do not."""
        tokens = tuple(reversed(self._ahead))
        end = closing(tokens, 0) or 0
        held, after = tokens[1:end], texts(tokens[end + 1 : end + 2])
        if len(held) == 1 or find(held, ","):
            return texts(held) != (name,) and (after != ("^",) or texts(held) == ("0",))
        has_variable = any(token.type is Type.LETTER and token.text not in CONSTANTS for token in held)
        return not has_variable and not find(held[1:], ("+", "-")) and after != ("^",)

    def _binomial(self, pair: tuple[Term, ...]) -> Term:
        if len(pair) != 2:
            raise UnreadableError
        return Formula(r"\binom{#}{#}", pair)

    def _series(self, command: str) -> Term:
        self._expect("_")
        bounds = split(self._bracketed(), "=")
        self._expect("^")
        if len(bounds) != 2 or not isinstance(index := self._read(bounds[0]), str):
            raise UnreadableError
        return Formula(command, (index, self._read(bounds[1]), self._argument(), self._product()))

    def _function(self, command: str) -> Term:
        base = power = None
        if command == r"\log" and self._accept("_"):
            has_argument = self._peek(1).type is not Type.SIGN or self._peek(1).text in (*_BRACKETS, *_ATOMS)
            base = self._argument() if has_argument else self._one_digit()
        elif command == r"\log" and texts((self._peek(), self._peek(1))) in _BASES and not self._peek().gap:
            base = self._argument()
        if self._accept("^"):
            power = self._exponent()
        if power == _MINUS_ONE and command in _TRIGONOMETRIC:
            command, power = r"\arc" + command[1:], None
        is_bracketed = self._peek().text in ("(", "[", "{", r"\{")
        arguments = self._arguments() if is_bracketed else (self._bare_argument(command),)
        if command in _OF_SEVERAL:
            shape = f"{command}({','.join('#' * len(arguments))})"
            call = Formula(shape, arguments) if len(arguments) > 1 else Formula(CALL, (command, *arguments))
        elif len(arguments) > 1:
            raise UnreadableError
        elif base is not None:
            call = Formula(r"\log_{#}(#)", (base, *arguments))
        else:
            call = Formula(_SHAPES.get(command, f"{command}(#)"), arguments)
        return call if power is None else Formula("#^{#}", (call, power))

    def _bare_argument(self, command: str) -> Term:
        r"""Up to the next operator or function: `\sin 2x \cos x`. An angle takes its denominator: `\sin \pi/4`."""
        factors = [self._signed(self._factor)]
        while self._starts_atom():
            factors.append(self._factor())
        term = factors[0] if len(factors) == 1 else Formula("#" * len(factors), tuple(factors))
        if command in _TRIGONOMETRIC and "π" in factors and self._peek(1).type is Type.NUMBER and self._accept("/"):
            return Formula("#/#", (term, self._argument()))
        return term
