"""Read one value, and tell it from the words and units around it."""

import re

from ._literals import literal
from ._nodes import EMPTY_SET, REAL_LINE, Node, Quantity, Words
from ._notation import compact
from ._words import (
    CHINESE_QUALIFIERS,
    DENOMINATORS,
    FACTORS,
    NUMBER_WORDS,
    ORDINALS,
    QUALIFIERS,
    SHORT_WORDS,
    canonical_unit,
    is_unit,
)

_WORD = re.compile(r"§([^\W\d_]+(?:'[st])?)")
_ONLY_WORDS = re.compile(r"(?:[^\W\d_]|[§ .,'!-])+")
_UNIT_TAIL = re.compile(r"(?:\(?§)(?:[^\W\d_]|[§ /*.'()-]|\^\{-?[123]\})*$")
_LETTER_UNIT = re.compile(r"(.*[\d}π]) ([mgshL](?:\^\{[23]\})?(?:/[sh](?:\^\{2\})?)?)")
_BASE = re.compile(
    r"(-?)(?:\(|\\overline ?\{)?((?=[A-F. ]*\d)[\dA-F.](?: ?[\dA-F.])*)[)}]?"
    r"(?:_\{\(?(\w+)\)?\}| ?\(?(?:§in )?§base[ -]?§?(\w+)\)?)"
)
_MODULUS = re.compile(r"(.+?) ?\(?§mod(?:ulo)? ?\{?(\d+)\}?\)?")
_TRIGONOMETRY = re.compile(r"\\(?:sin|cos|tan|cot|sec|csc)")
_NO_SOLUTION = re.compile(r"(?:thereare|thereis)?no(?:real)?(?:solution|root)s?|(?:the)?emptyset|无解|空集|无实数解")
_ALL_REALS = re.compile(r"(?:all|any|every)(?:the)?real(?:number|value)?s?|全体实数|任意实数")
_SYNONYMS = {"dne": "doesnotexist", "infinitelymany": "infinite"}
_CHINESE_FACTOR = re.compile("§([百千万亿])(?![米克瓦分])")


def read_quantity(text: str) -> Node:
    if "§" in text:
        text = _spell_numbers(text)
    if "§" in text and _ONLY_WORDS.fullmatch(text) and "π" not in text and not re.match(r"[b-z] §\w+$", text):
        return _read_words(text)
    if base := _BASE.fullmatch(text):
        radix = base[3] or base[4]
        return Quantity(base[1] + base[2].replace(" ", ""), f"base {NUMBER_WORDS.get(radix, radix)}")
    if "§mod" in text and (modular := _MODULUS.fullmatch(text)):
        residue, modulus = literal(modular[1]), literal(modular[2])
        if residue is not None and modulus is not None and residue >= modulus:
            return Quantity(rf"{modular[1]}\mod {modular[2]}")
        return Quantity(modular[1], f"mod {modular[2]}")
    value, unit, product = _split_unit(text)
    if "¤" in value or "¢" in value:
        value, unit = value.replace("¤", "").replace("¢", "").strip(), unit or ("cent" if "¢" in value else "usd")
    if "°" in value and not _TRIGONOMETRY.search(value):
        value, scale = re.subn(r"° ?([CF])$", "", value)[0], re.search(r"° ?([CF])$", value)
        value, unit = value.replace("°", "").strip(), f"deg {scale[1].lower() if scale else unit}".strip()
    percent = value.endswith("%") or unit in ("percent", "per cent")
    if percent:
        value, unit = value.removesuffix("%").strip(), ""
    return Quantity(_unmark_variables(value), unit, percent, product, unit_is_a_letter=product == text)


def _read_words(text: str) -> Node:
    words = compact(re.sub(r"^(?:§[Tt]he|§?[Aa]n?) (?=§)|[.,'!-]", "", text)).casefold()
    if _NO_SOLUTION.fullmatch(words):
        return EMPTY_SET
    return REAL_LINE if _ALL_REALS.fullmatch(words) else Words(_SYNONYMS.get(words, words))


def _split_unit(text: str) -> tuple[str, str, str | None]:
    """The value, its unit, and the whole as a product where the unit could be variables."""
    if "§" not in text:
        letter = _LETTER_UNIT.fullmatch(text)
        if letter and not re.search(r"[A-Za-z]", re.sub(r"\\[a-z]+", "", letter[1])):
            return letter[1], canonical_unit(letter[2]), text
        return text, "", None
    text = _CHINESE_FACTOR.sub(r"§\1 §", text).removesuffix(" §")
    tail = _UNIT_TAIL.search(text)
    if tail is None or tail.start() == 0:
        return text, "", None
    value, unit = re.sub(r" [a-z]-$", "", text[: tail.start()]).strip(), tail[0]
    words = [word.lower() for word in _WORD.findall(re.sub(r"§\w+- ?§digit", "", unit))]
    while words and words[0] in FACTORS:
        value, unit = f"({value})*{FACTORS[words.pop(0)]}", _WORD.sub("", unit, count=1)
    # "5 squared" is 25, but "5 meters squared" is 5.
    telling = words[:-1] if len(words) > 1 and words[-1] in ("squared", "cubed") and is_unit(words[-2]) else words
    if len(telling) > 1 and telling[0] in ("more", "fewer"):  # "24 more tiles"
        telling = telling[1:]
    if QUALIFIERS.intersection(telling) or FACTORS.keys() & telling or NUMBER_WORDS.keys() & telling:
        return text, "", None
    if (
        CHINESE_QUALIFIERS.search(unit)
        or value[-1:] in "+-*/("
        or (words[:1] == ["times"] and unit.strip() != "§times")
    ):
        return text, "", None
    could_be_variables = len(words) == 1 and len(words[0]) <= 3 and words[0].isascii()
    return value, canonical_unit(unit), text.replace("§", "") if could_be_variables else None


def _unmark_variables(text: str) -> str:
    """Within a formula, a short run of letters is a product. Longer words leave it unreadable."""
    if "§" in text and all(len(word) <= 3 and word not in QUALIFIERS | SHORT_WORDS for word in _WORD.findall(text)):
        return text.replace("§", "")
    return text


def _spell_numbers(text: str) -> str:
    """Digits for a number that opens the text in words: `twenty-one`, `negative 3`, `two thirds`."""
    tokens = text.replace("- §", " §").split(" ") if text.startswith("§") else [text]
    words = [token[1:].lower() if token.startswith("§") else "" for token in tokens]
    if len(words) == 1 and words[0] in ORDINALS:
        return str(ORDINALS[words[0]])
    sign = "-" if words[0] in ("negative", "minus") and len(words) > 1 else ""
    start = position = len(sign)
    total = group = 0
    for word in words[start:]:
        if word in NUMBER_WORDS and (position == start or (group % 10 == 0 and NUMBER_WORDS[word] < max(10, group))):
            group += NUMBER_WORDS[word]
        elif word == "hundred" and group:
            group *= 100
        elif word in ("thousand", "million") and group:
            total, group = total + group * FACTORS[word], 0
        else:
            break
        position += 1
    if position == start:
        return sign + " ".join(tokens[start:]) if sign else text
    number = str(total + group)
    if position < len(words) and (
        bottom := DENOMINATORS.get(words[position]) or DENOMINATORS.get(words[position][:-1])
    ):
        number, position = f"{number}/{bottom}", position + 1
    return " ".join([sign + number, *tokens[position:]])
