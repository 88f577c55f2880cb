"""What the problem's own text says about an answer."""

import re
from contextlib import suppress
from functools import lru_cache

from ._literals import literal
from ._nodes import Equation, Node, Quantity
from ._notation import compact, normalise
from .limits import MAX_FORMULA_LENGTH, PastLimitError

_MAX_PROBLEM_LENGTH = 4 * MAX_FORMULA_LENGTH
_DELIMITER = re.compile(r"(?<!\\)\$+|\\[()\[\]]|\\(?:begin|end)\{(?:align|equation)\w*\*?\}")
_PROSE = re.compile(r"§[^\W\d]+|[?:;]|[.,](?= |$)|\ba(?= §)")
_ASKS_TO_REWRITE = re.compile(
    r"\b(?:simplify|reduce|convert|rewrite|rationalize)\b|\b(?:express|write) (?:the \w+ )?[$\\\d]"
    r"|\b(?:as an? (?:\w+ )?(?:decimal|fraction|percent|mixed)|lowest terms|simplest)|化简|化为|化成",
    re.IGNORECASE,
)


def repeats_question(answer: Node, gold: Node, problem: str) -> bool:
    """Whether an answer that equals the gold is only an expression copied from the problem."""
    answer, gold = (node.value if isinstance(node, Equation) else node for node in (answer, gold))
    if not problem or not isinstance(answer, Quantity) or not isinstance(gold, Quantity):
        return False
    text = _outline(answer.text)
    if text == _outline(gold.text) or answer.text.lstrip("-").isdigit():
        return False
    formulas = _formulas(problem[:_MAX_PROBLEM_LENGTH])
    if literal(answer.text) is not None:
        # A probability of 1/2 may well be both given and the answer; only a request to rewrite it rules that out.
        numeric = [formula for formula in formulas if re.search(r"\d", formula)]
        return numeric == [text] and bool(_ASKS_TO_REWRITE.search(problem))
    return any(text == formula.rpartition("=")[2] for formula in formulas)


def _outline(formula: str) -> str:
    """A formula without the brackets and signs that only tell one way of typing it from another."""
    return re.sub(r"\\frac|[(){}]|(?<!\d)\*|\*(?!\d)", "", compact(formula).replace("}{", "/", formula.count("\\frac")))


def asks_for(problem: str, expression: str) -> bool:
    """Whether the expression stands alone in the problem, as in "Find $x^2+y^2$"."""
    return bool(problem) and _outline(expression) in _formulas(problem[:_MAX_PROBLEM_LENGTH])


@lru_cache(maxsize=1024)
def _formulas(problem: str) -> tuple[str, ...]:
    pieces = []
    for piece in _DELIMITER.split(problem):
        with suppress(PastLimitError):  # an odd problem must not cost the response its verdict
            pieces.append(normalise(piece[:MAX_FORMULA_LENGTH]))
    return tuple(formula for piece in pieces for part in _PROSE.split(piece) if (formula := _outline(part).strip("=")))
