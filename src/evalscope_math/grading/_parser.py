r"""The bridge to latex2sympy2_extended, the one expression parser.

The parser sees only the *shape* of an expression: every number and letter is replaced by a slot, so
`3\sqrt{13}` and `2\sqrt{5}` share one parse. With no values in sight it cannot compute while it parses,
round a decimal or fold letter case, and no text of a response reaches SymPy.
"""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

import sympy
from antlr4 import Token
from antlr4.atn.ParserATNSimulator import ParserATNSimulator
from antlr4.atn.PredictionMode import PredictionMode
from antlr4.dfa.DFA import DFA
from antlr4.PredictionContext import PredictionContextCache
from latex2sympy2_extended.antlr_parser import PSParser
from latex2sympy2_extended.latex2sympy2 import _Latex2Sympy

from ._brackets import closing_bracket
from ._literals import NUMBER, number_value
from ._verdict import UnreadableError
from ._words import FUNCTIONS
from .limits import MAX_DEPTH, MAX_TOKENS, PastLimitError

Slot = Fraction | str
"""A number, or the name of a variable or constant."""

_TOKEN = re.compile(
    rf"(?P<number>{NUMBER})|(?P<command>\\[A-Za-z]+)|(?P<name>[A-Za-zα-ωΑ-Ω°](?:_\{{[^{{}}]*\}})?'*)|\S", re.ASCII
)
_COMMANDS = {f"\\{name}" for name in FUNCTIONS | {"frac", "sum", "prod", "mod"}}
_OPERATORS = {sign: sign for sign in "+-*/^_!|(){}[],="}
_OPERATORS |= {"⌊": r"\lfloor ", "⌋": r"\rfloor ", "⌈": r"\lceil ", "⌉": r"\rceil "}
_COMBINATIONS = re.compile(
    r"(?:(?<![A-Za-z])C|\\binom\{)\(?([^(){},]+),([^(){},]+)[)}]"
    r"|C_\{([^{}]+)\}\^\{([^{}]+)\}|(?:\{\})?_\{(\w+)\} ?C_\{(\w+)\}"
)
_SPACED_QUOTIENT = re.compile(r"(?<![\d.}^/)])(\d+)/(\d+) (?=[^-+*/ ])")
_ARGUMENT = r"(?:[_^]\{[^{}]*\})*"
# The library reads \ln 2/\ln 3 as the logarithm of a quotient.
_BARE_ARGUMENT = re.compile(
    rf"(\\(?:l[no]g?|(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?) {_ARGUMENT})"
    rf"(#+(?:\^\{{#\}})?)(?=\*|/\\[lsct]|/(?<=[gn] #/))"
)
_BRACED_ARGUMENT = re.compile(
    rf"\\(?!frac|sqrt|binom|[lr]floor|[lr]ceil|sum|prod)[a-z]+ {_ARGUMENT}(?=\{{)|\\abs (?=\()"
)
_LONG_PREFIX = re.compile(rf"(?:[-+!]|\\[a-z]+ ){{{MAX_DEPTH},}}")
_MAX_TABLE_ENTRIES = 60_000  # about 25 MB; 7,000 real responses fill a tenth of it


class Expression(NamedTuple):
    """A SymPy tree whose symbols are named after the index of their slot."""

    tree: Any
    slots: tuple[Slot, ...]
    shape: str


class _GreedyPredictor(ParserATNSimulator):  # type: ignore[misc]
    """Lets a product go on whenever the next token can continue it.

    ANTLR makes the same choice, but only after exploring every way in which the product could end, which is
    most of a cold parse. A bar may close an absolute value, so there it still looks ahead.
    """

    _PRODUCT_RULES = frozenset(map(PSParser.ruleNames.index, ("mp", "mp_nofunc", "unary", "unary_nofunc")))

    entries_added = 0

    def computeReachSet(self, closure: Any, t: int, fullCtx: bool) -> Any:
        at_first_token = self._input.index == self._startIndex
        if at_first_token and t != PSParser.BAR and self._dfa.atnStartState.ruleIndex in self._PRODUCT_RULES:
            going_on = [
                config
                for config in closure
                if config.alt == 1
                and any(edge.matches(t, 0, self.atn.maxTokenType) for edge in config.state.transitions)
            ]
            closure = going_on or closure
        reach = super().computeReachSet(closure, t, fullCtx)
        self.entries_added += len(reach or ())
        return reach


class _Parser(_Latex2Sympy):  # type: ignore[misc]
    """Keeps functions unevaluated, and owns its prediction tables so that they can be bounded."""

    def __init__(self) -> None:
        super().__init__()
        self._room = 0

    def parse(self, latex_str: str) -> Any:
        if self._room <= 0:
            self._room = _MAX_TABLE_ENTRIES
            self._tables = [DFA(state, index) for index, state in enumerate(PSParser.atn.decisionToState)]
            self._contexts = PredictionContextCache()
        parser = self.create_parser(latex_str)
        parser._interp = _GreedyPredictor(parser, parser.atn, self._tables, self._contexts)
        # Shapes are unambiguous, so the fast mode suffices. Starting at `expr` skips the rules for sets,
        # whose look-ahead is what makes nested brackets slow.
        parser._interp.predictionMode = PredictionMode.SLL
        try:
            tree = parser.expr()
        finally:
            self._room -= parser._interp.entries_added
        if parser.getCurrentToken().type != Token.EOF:
            raise UnreadableError
        return self.convert_expr(tree)

    def convert_postfix(self, postfix: Any) -> Any:
        converted = super().convert_postfix(postfix)
        if len(postfix.postfix_op()) == 2:
            return sympy.factorial2(converted.args[0].args[0], evaluate=False)
        return converted

    def convert_binom(self, binom: Any) -> Any:
        return sympy.binomial(self.convert_expr(binom.upper), self.convert_expr(binom.lower), evaluate=False)

    def handle_gcd_lcm(self, f: str, args: list[Any]) -> Any:
        return sympy.Function(f)(*args)


_PARSER = _Parser()


def parse(text: str) -> Expression:
    """Parse normalised text. The caller holds the lock, because ANTLR's tables are not thread-safe."""
    shape, slots = _shape(text)
    tree = _parse_shape(shape)
    if tree is None:
        raise UnreadableError(text)
    return Expression(tree, slots, shape)


def _shape(text: str) -> tuple[str, tuple[Slot, ...]]:
    source = _COMBINATIONS.sub(lambda c: r"\binom{{{}}}{{{}}}".format(*filter(None, c.groups())), text)
    source = _SPACED_QUOTIENT.sub(r"(\1/\2)", source)
    pieces: list[str] = []
    slots: list[Slot] = []
    after_number = False
    for token in _TOKEN.finditer(source):
        if token["number"]:
            value = number_value(token)
            if value is None or after_number:
                raise UnreadableError(text)
            slots.append(value)
            pieces.append("#")
        elif token["name"]:
            slots.append(token[0].replace(" ", ""))
            pieces.append("#")
        elif token[0] in _COMMANDS:
            pieces.append(f"{token[0]} ")
        elif token[0] in _OPERATORS:
            pieces.append(_OPERATORS[token[0]])
        else:
            raise UnreadableError(text)
        after_number = bool(token["number"])
    shape = "".join(pieces)
    if len(pieces) > MAX_TOKENS or shape.count("|") > MAX_DEPTH // 2 or _LONG_PREFIX.search(shape):
        raise PastLimitError
    return shape, tuple(slots)


@lru_cache(maxsize=4096)
def _parse_shape(shape: str) -> Any:
    for function in reversed(list(_BRACED_ARGUMENT.finditer(shape))):
        end = closing_bracket(shape, function.end())
        if end < 0:
            return None
        argument = shape[function.end() + 1 : end]
        call = f"|{argument}|" if function[0] == "\\abs " else f"{function[0]}({argument})"
        shape = shape[: function.start()] + call + shape[end + 1 :]
    first, *rest = _BARE_ARGUMENT.sub(r"\1(\2)", shape).split("#")
    latex = first + "".join(rf"\variable{{v{index}}}{piece}" for index, piece in enumerate(rest))
    try:
        return _PARSER.parse(latex)
    except RecursionError:
        raise PastLimitError from None
    except Exception:  # the library raises bare Exception for a syntax error
        return None
