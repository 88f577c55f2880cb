r"""The bridge to latex2sympy2_extended, the one expression parser.

The parser sees only a *shape*: every number, letter and bracket is a slot, so `3\sqrt{13}` and `x\sqrt{y+1}` share
their parses. With no values in sight it cannot compute while it parses, round a decimal or fold letter case, no
nesting can slow it down, and no text of a response reaches SymPy.
"""

from functools import lru_cache
from typing import Any

import sympy
from antlr4 import Token
from antlr4.atn.PredictionMode import PredictionMode
from latex2sympy2_extended.latex2sympy2 import _Latex2Sympy

from .._verdict import UnreadableError


class _Parser(_Latex2Sympy):  # type: ignore[misc]
    """Leaves unevaluated what the library would compute on symbols."""

    def convert_postfix(self, postfix: Any) -> Any:
        converted = super().convert_postfix(postfix)
        if len(postfix.postfix_op()) == 2:
            return sympy.factorial2(converted.args[0].args[0], evaluate=False)
        return converted

    def handle_gcd_lcm(self, f: str, args: list[Any]) -> Any:
        return sympy.Function(f)(*args)


@lru_cache(maxsize=1024)
def parse(shape: str) -> Any:
    """The SymPy tree of a shape. The caller holds the lock, because ANTLR's tables are not thread-safe."""
    first, *rest = shape.split("#")
    converter = _Parser()
    parser = converter.create_parser(first + "".join(rf"\variable{{v{n}}}{piece}" for n, piece in enumerate(rest)))
    # Shapes are unambiguous, so the fast mode suffices. Starting at `expr` skips the slow rules for sets.
    parser._interp.predictionMode = PredictionMode.SLL
    try:
        tree = converter.convert_expr(parser.expr())
    except RecursionError:
        raise
    except Exception as error:  # the library raises bare Exception for a syntax error
        raise UnreadableError from error
    if parser.getCurrentToken().type != Token.EOF:
        raise UnreadableError
    return tree
