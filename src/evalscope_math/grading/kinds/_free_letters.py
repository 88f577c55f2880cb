"""Letters whose name is the writer's own choice: `kπ` is `nπ`, and `f(z) = z` is `f(x) = x`."""

from collections.abc import Iterator
from itertools import permutations

from ..notation import Type, texts
from ._answer import Answer
from ._choice import Choice

_PARAMETERS = frozenset("abcdjklmntABCDKMN")
_MAX_RENAMED = 3


def equal_when_renamed(answer: Answer, gold: Answer) -> bool:
    answer, gold = _with_whole_names(answer), _with_whole_names(gold)
    for names in _renamings(answer, gold):
        renamed = tuple(token._replace(text=names.get(token.text, token.text)) for token in gold.tokens)
        if answer.equals(gold.part(renamed)):
            return True
    return False


def _with_whole_names(answer: Answer) -> Answer:
    """`C_1` as one letter."""
    tokens = list(answer.tokens)
    for place in reversed([place for place, text in enumerate(answer.texts) if text == "_" and place]):
        length = 3 if answer.texts[place + 1 : place + 2] == ("{",) else 1
        script = texts(tuple(tokens[place + 1 : place + 1 + length]))
        if tokens[place - 1].type is Type.LETTER and (number := "".join(script).strip("{}")).isdigit():
            name = tokens[place - 1]
            tokens[place - 1 : place + 1 + len(script)] = [name._replace(text=f"{name.text}_{number}")]
    return answer.part(tuple(tokens)) if len(tokens) < len(answer.tokens) else answer


def _renamings(answer: Answer, gold: Answer) -> Iterator[dict[str, str]]:
    question = answer.comparison.question
    given, expected = ({token.text for token in side.tokens if token.type is Type.LETTER} for side in (answer, gold))
    old, new = sorted(expected - given), sorted(given - expected)
    if old in (["j"], ["I"]) and new == ["i"] and old[0] not in question.letters:
        yield {old[0]: "i"}  # as Python and SymPy print it
    if r"\log" in gold.texts and r"\ln" in answer.texts and question and not question.mentions_logarithms:
        yield {r"\log": r"\ln"}
    if old and new and _is_a_formula(answer) and _is_a_formula(gold):
        old = [letter for letter in old if _is_free(letter, gold)]
        new = [letter for letter in new if _is_free(letter, answer)]
        if 0 < len(old) == len(new) <= _MAX_RENAMED:
            yield from (dict(zip(old, order, strict=True)) for order in permutations(new))


def _is_free(letter: str, answer: Answer) -> bool:
    question = answer.comparison.question
    is_parameter = letter[0] in _PARAMETERS and bool(question) and letter[0] not in question.letters
    return is_parameter or (letter in "cC" and question.uses("constant")) or letter in _arguments(answer)


def _arguments(answer: Answer) -> set[str]:
    """The x of `f(x) =`, and the n of `a_n =`."""
    name = [text for text in answer.texts[: answer.texts.index("=")] if text not in "{}"] if "=" in answer.texts else []
    is_function = (name[1:2] == ["_"] and len(name) == 3) or (name[1:2] == ["("] and set(name[3::2]) <= {",", ")"})
    return set(name[2::2]) if is_function else set()


def _is_a_formula(answer: Answer) -> bool:
    """More than the letters of options or points, as in "(B)", "A and C" or "AB"."""
    has_arithmetic = any(token.type is Type.NUMBER or token.text in "+-=^πx" for token in answer.tokens)
    return has_arithmetic and not answer.read_as(Choice)
