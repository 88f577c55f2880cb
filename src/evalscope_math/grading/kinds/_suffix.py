"""The words after a value: its unit, and the name of what it counts. Each must be recognised."""

from .._question import stem
from ..notation import GENERAL_NOUNS, UNIT_LETTERS, Tokens, Type, texts, unit_of, words
from ._answer import Comparison

_BETWEEN_NOUNS = words.ARTICLES | {"of", "in", "to", "for"}
_IRREGULAR_PLURALS = words.listed("people children men women sheep fish dice")
_SILENT = words.ORDINAL_ENDINGS | {"{", "}", "(", ")", "*", "^"}
_POWERS = {"2": "sq", "3": "cu", "squared": "sq", "cubed": "cu", "-": "per"}


def opens_suffix(tokens: Tokens, place: int) -> bool:
    last, token, ahead = tokens[place - 1], tokens[place], tokens[place + 1 : place + 3]
    if token.text == "^":  # of 12^{th}
        return not words.ORDINAL_ENDINGS.isdisjoint(texts(ahead))
    if token.text in ("/", "("):
        return bool(ahead) and ahead[0].type is Type.WORD and ahead[0].text != "mod"
    if token.type is Type.LETTER:
        stands_alone = token.upright and last.text not in "_{+-*/(" and (bool(token.gap) or not last.text.isupper())
        return token.text in UNIT_LETTERS and (stands_alone or last.text == "°")
    return token.text == "%" or (token.type is Type.WORD and token.text != "mod" and last.text not in "_{")


def unit_and_nouns(suffix: Tokens, comparison: Comparison) -> tuple[list[str], frozenset[str]] | None:
    """None unless every word is recognised."""
    unit: list[str] = []
    nouns: list[str] = []
    is_raised = False
    for token in suffix:
        text = token.text
        is_raised = text == "^" or (is_raised and not text.isalpha() and text not in "*/")
        if text in _SILENT or (text == "1" and is_raised and "per" in unit):
            continue
        if text in _POWERS and (unit or nouns) and (is_raised or token.type is Type.WORD):  # cm^2, s^{-1}
            unit.insert(max(0, len(unit) - 1), _POWERS[text])
        elif text == "a":  # "540 meters a week"
            unit += ["per"] if unit and not nouns else []
        elif (known := unit_of(text)) and (text != "in" or (not nouns and unit[-1:] in ([], ["sq"], ["cu"]))):
            unit += known.split()
        elif token.type in (Type.WORD, Type.LETTER):
            nouns.append(text)
        else:
            return None
    if nouns and not _are_recognised(nouns, bool(unit), comparison):
        return None
    specific = frozenset(stem(noun) for noun in nouns if not _is_general(noun))
    return ([] if unit in (["sq"], ["cu"]) else unit), specific


def _is_general(noun: str) -> bool:
    return noun in _BETWEEN_NOUNS or noun.removesuffix("s") in GENERAL_NOUNS


def _are_recognised(nouns: list[str], has_unit: bool, comparison: Comparison) -> bool:
    if not words.MEANINGFUL.isdisjoint(nouns) or nouns[-1] in _BETWEEN_NOUNS or nouns[-1].endswith("ed"):
        return False
    head = nouns[nouns.index("of") - 1] if "of" in nouns else nouns[-1]
    is_plural = head in _IRREGULAR_PLURALS or (len(head) > 3 and head[-1] == "s" and head[-2] not in "su")
    is_measured = nouns[0] == "item" or (has_unit and nouns[0] == "of")  # "item" is any Chinese measure word
    if not comparison.question and (is_plural or is_measured):
        return True
    return all(_is_general(noun) or noun in comparison.gold_words or comparison.question.uses(noun) for noun in nouns)
