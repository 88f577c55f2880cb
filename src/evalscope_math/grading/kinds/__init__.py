"""Tokens -> readings -> equal or not. A kind of answer is one file, and one entry in `KINDS`."""

from .._question import Question
from ..limits import MAX_DEPTH, MAX_FORMULA_LENGTH, PastLimitError
from ..notation import Tokens, Type, depth, tokenise
from ._answer import Answer, Comparison
from ._choice import Choice
from ._collection import Collection
from ._conditioned import Conditioned
from ._congruence import Congruence
from ._free_letters import equal_when_renamed
from ._named import Named, without_name
from ._numeral import Numeral
from ._piecewise import Piecewise
from ._quantity import Quantity, constant_of
from ._ratio import Ratio
from ._real_set import RealSet
from ._relation import Relation
from ._restated import Restated
from ._tuple import Tuple
from ._wording import Wording
from ._yes_or_no import YesOrNo

__all__ = ["DEFAULT_DIGITS", "Answer", "constant_of", "equal_when_renamed", "read_answers", "without_name"]

DEFAULT_DIGITS = 10

KINDS = (
    Restated,
    Conditioned,
    Quantity,
    Named,
    Tuple,
    Collection,
    RealSet,
    Relation,
    Piecewise,
    Congruence,
    Numeral,
    Ratio,
    Choice,
    YesOrNo,
    Wording,
)
"""Decisive kinds come first. The order of the others affects only speed."""


def read_answers(*written: str, question: Question, digits: int = DEFAULT_DIGITS) -> list[Answer]:
    """Answers that can be compared with each other, within one budget. The last is the gold."""
    rows = [_tokens(text) for text in written]
    gold_words = frozenset(token.text for token in rows[-1] if token.type is Type.WORD)
    comparison = Comparison(KINDS, question, digits, gold_words)
    return [Answer(tokens, comparison) for tokens in rows]


def _tokens(text: str) -> Tokens:
    if len(text) > MAX_FORMULA_LENGTH and not text.lstrip("-").replace(".", "", 1).isdigit():
        raise PastLimitError
    tokens = tokenise(text)
    if len(tokens) > MAX_DEPTH and depth(tokens) > MAX_DEPTH:
        raise PastLimitError
    return tokens
