"""Letters whose name is the writer's own choice: `kπ` is `nπ`, and `f(z) = z` is `f(x) = x`."""

from collections.abc import Iterator
from itertools import permutations

from ..notation import Type
from ..numeric import CONSTANTS
from ._answer import Answer
from ._choice import Choice

_PARAMETERS = frozenset("abcdjklmntABCDKMN")
_IMAGINARY_UNITS = frozenset("jI")
_MAX_RENAMED = 3


def renamings(answer: Answer, gold: Answer) -> Iterator[Answer]:
    """The gold, with its free letters called as the answer calls its own."""
    question = answer.comparison.question
    given, expected = _letters(answer), _letters(gold)
    old, new = sorted(expected - given), sorted(given - expected)
    if len(old) == 1 and old[0] in _IMAGINARY_UNITS and new == ["i"] and old[0] not in question.letters:
        yield _renamed(gold, {old[0]: "i"})  # as Python and SymPy print it
    if r"\log" in gold.texts and r"\ln" in answer.texts and question and not question.mentions_logarithms:
        yield _renamed(gold, {r"\log": r"\ln"})
    if old and question and [letter.swapcase() for letter in old] == new and question.letters.isdisjoint(old):
        yield _renamed(gold, dict(zip(old, new, strict=True)))  # the gold, not the answer, strays from the problem
    old, new = (
        [letter for letter in letters if _is_free(letter, side)] for letters, side in ((old, gold), (new, answer))
    )
    if 0 < len(old) == len(new) <= _MAX_RENAMED and _is_a_formula(answer) and _is_a_formula(gold):
        for order in permutations(new):
            yield _renamed(gold, dict(zip(old, order, strict=True)))


def _is_free(letter: str, answer: Answer) -> bool:
    question = answer.comparison.question
    return letter in _arguments(answer) or (letter in _PARAMETERS and bool(question) and letter not in question.letters)


def _letters(answer: Answer) -> set[str]:
    return {token.text for token in answer.tokens if token.type is Type.LETTER} - (CONSTANTS - {"i"})


def _arguments(answer: Answer) -> set[str]:
    """The x of `f(x) =`, and the n of `a_n =`."""
    name = [text for text in answer.texts[: answer.texts.index("=")] if text not in "{}"] if "=" in answer.texts else []
    is_function = (name[1:2] == ["_"] and len(name) == 3) or (name[1:2] == ["("] and set(name[3::2]) <= {",", ")"})
    return set(name[2::2]) if is_function else set()


def _is_a_formula(answer: Answer) -> bool:
    """More than the letters of options or points, as in "(B)", "A and C" or "AB"."""
    has_arithmetic = any(token.type is Type.NUMBER or token.text in "+-=^π" for token in answer.tokens)
    return (has_arithmetic or "x" in answer.texts) and not answer.read_as(Choice)


def _renamed(answer: Answer, names: dict[str, str]) -> Answer:
    return answer.part(tuple(token._replace(text=names.get(token.text, token.text)) for token in answer.tokens))
