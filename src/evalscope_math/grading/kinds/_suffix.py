"""The words after a value: its unit, and the name of what it counts. Each must be recognised."""

from .._question import stem
from ..notation import GENERAL_NOUNS, UNIT_LETTERS, Tokens, Type, texts, unit_of, words
from ._answer import Comparison

_BETWEEN_NOUNS = frozenset("of in to the a an for".split())
_IRREGULAR_PLURALS = frozenset("people children men women sheep fish dice teeth mice geese".split())
_POWERS = {"2": "sq", "3": "cu", "squared": "sq", "cubed": "cu"}


def opens_suffix(tokens: Tokens, place: int) -> bool:
    token = tokens[place]
    if token.text == "^":  # of 12^{th}
        return any(text in words.ORDINAL_ENDINGS for text in texts(tokens[place + 1 : place + 3]))
    if token.type is Type.LETTER:
        is_in_a_name = not token.gap and tokens[place - 1].type is Type.LETTER and tokens[place - 1].upright
        is_scale = token.text in "CFK" and tokens[place - 1].text == "°"
        return is_scale or (
            token.upright
            and token.text in UNIT_LETTERS
            and not is_in_a_name
            and tokens[place - 1].text not in "_{+-*/("
        )
    if token.text == "/" and place + 1 < len(tokens):
        token = tokens[place + 1]
    return token.text == "%" or (token.type is Type.WORD and token.text != "mod" and tokens[place - 1].text not in "_{")


def unit_and_nouns(suffix: Tokens, comparison: Comparison) -> tuple[list[str], frozenset[str]] | None:
    """None unless every word is recognised."""
    unit: list[str] = []
    nouns: list[str] = []
    remaining = [text for text in texts(suffix) if text not in ("{", "}", "(", ")", "*")]
    while remaining:
        text = remaining.pop(0)
        if text in words.ORDINAL_ENDINGS or (text == "^" and remaining and remaining[0] in words.ORDINAL_ENDINGS):
            continue
        if text == "^" and remaining[:1] == ["-"] and unit:  # s^{-1}
            unit.insert(-1, "per")
            remaining[:2] = ["^", *remaining[1:2]] if remaining[1:2] != ["1"] else []
        elif (unit or nouns) and (
            power := _POWERS.get(remaining.pop(0) if text == "^" and remaining else text if text.isalpha() else "")
        ):
            unit.insert(max(0, len(unit) - 1), power)
        elif (
            (known := unit_of(text))
            and text != "a"
            and not (text == "in" and remaining[:1] not in ([], ["^"], ["/"], ["per"]))
        ):
            unit += known.split()
        elif text[0].isalpha() or "-" in text[1:]:
            nouns.append(text)
        else:
            return None
    if nouns and not _are_recognised(nouns, comparison):
        return None
    specific = frozenset(stem(noun) for noun in nouns if noun.removesuffix("s") not in GENERAL_NOUNS) - _BETWEEN_NOUNS
    return ([] if unit in (["sq"], ["cu"]) else unit), specific


def _are_recognised(nouns: list[str], comparison: Comparison) -> bool:
    if not words.MEANINGFUL.isdisjoint(nouns) or nouns[-1] in _BETWEEN_NOUNS or nouns[-1].endswith("ed"):
        return False
    question = comparison.question
    if not question:
        head = nouns[nouns.index("of") - 1] if "of" in nouns else nouns[-1]
        is_plural = head in _IRREGULAR_PLURALS or (len(head) > 3 and head[-1] == "s" and head[-2] not in "su")
        if is_plural or nouns[0] == "item":
            return True
    return all(
        noun in _BETWEEN_NOUNS
        or noun.removesuffix("s") in GENERAL_NOUNS
        or noun in comparison.gold_words
        or question.uses(noun)
        for noun in nouns
    )
