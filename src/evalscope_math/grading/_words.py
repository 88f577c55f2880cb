"""The words that can stand in or around an answer. Normalised text marks each word with a leading §."""

import re

FUNCTIONS = frozenset(
    "sin cos tan cot sec csc arcsin arccos arctan arccot arcsec arccsc sinh cosh tanh log ln lg exp sqrt cbrt "
    "gcd lcm max min floor ceil abs binom".split()
)
SYMBOL_WORDS = {"pi": "π", "theta": "θ", "alpha": "α", "beta": "β", "infinity": "∞", "inf": "∞", "oo": "∞"}
MATHS_WORDS = (FUNCTIONS | SYMBOL_WORDS.keys()) - {"max", "min", "sec", "floor"}

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()
NUMBER_WORDS = {word: value for value, word in enumerate(_SMALL)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
ORDINALS = {word: value for value, word in enumerate(_ORDINALS, start=1)}
DENOMINATORS = {"half": 2, "halves": 2, "quarter": 4} | {word: n for word, n in ORDINALS.items() if n > 2}
FACTORS = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
    "百": 100,
    "千": 10**3,
    "万": 10**4,
    "亿": 10**8,
}

_UNIT_SPELLINGS = {
    "mm": "millimeter millimetre 毫米",
    "cm": "centimeter centimetre 厘米",
    "m": "meter metre 米",
    "km": "kilometer kilometre 千米 公里",
    "in": "inch inches 英寸",
    "ft": "foot feet 英尺",
    "yd": "yard",
    "mi": "mile 英里",
    "mg": "milligram",
    "g": "gram 克",
    "kg": "kilogram 千克 公斤",
    "lb": "pound",
    "oz": "ounce",
    "ml": "milliliter millilitre 毫升",
    "l": "liter litre 升",
    "s": "sec second 秒",
    "min": "minute 分钟",
    "h": "hr hour 小时",
    "day": "天",
    "yr": "year 年",
    "deg": "degree 度",
    "rad": "radian 弧度",
    "usd": "dollar 美元",
    "cent": "¢",
    "yuan": "元",
    "sq": "square 平方",
    "cu": "cubic 立方",
    "per": "/",
    "c": "celsius",
    "f": "fahrenheit",
}
_UNITS = {spelling: unit for unit, spellings in _UNIT_SPELLINGS.items() for spelling in (unit, *spellings.split())}
_RATES = {"mph": "mi per h", "kph": "km per h", "kmh": "km per h", "cc": "cu cm"}
_UNIT_PART = re.compile(r"平方|立方|[^\W\d]+|\^\{[23]\}|[/¢]")

UNIT_LETTERS = frozenset("msghlLNJWVKCF")
SHORT_WORDS = frozenset(
    "Rs or is be no of at to if it so up by as on an we am pm AM PM No NO If It So OR st nd rd th".split()
)

# Beside a value, each of these changes what it says, so it cannot be dropped like a unit.
NEGATIONS = frozenset(
    "not no never cannot can't isn't neither nor maybe possibly perhaps probably might could either if unless "
    "except wrong incorrect false".split()
)
QUALIFIERS = NEGATIONS | frozenset(
    "or more less fewer greater larger smaller higher lower above below least most than plus minus over divided "
    "multiplied squared cubed factorial root power twice double half halves thirds fourths quarters fifths sixths "
    "sevenths eighths ninths tenths hundredths thousandths hundreds thousands millions billions repeating recurring "
    "choose but impossible unknown guess onwards".split()
)
CHINESE_QUALIFIERS = re.compile("不|非|或|以上|以下|可能|也许|至少|至多|大于|小于|分之|的平方|的立方|的倍数|左右|多")
HARMLESS_LEADS = frozenset(
    "the a an about approximately exactly only just indeed simply minimum maximum min max total answer value area "
    "volume length sum day base grade page point degree probability remainder so thus therefore hence of option choice "
    "line interval set matrix vector rs 约 共 第 点 共有 一共 最大值 最小值".split()
)


def is_unit(word: str) -> bool:
    word = word.lower()
    return word in _UNITS or word in _RATES or (len(word) > 2 and word.removesuffix("s") in _UNITS)


def is_word(letters: str) -> bool:
    """Whether a run of undelimited letters is English rather than a product such as `abc` or `mn`."""
    if len(letters) < 3:
        return letters in SHORT_WORDS or (len(letters) == 2 and not letters.isupper() and is_unit(letters))
    lower = letters.lower()
    neighbours = ord(max(lower)) - ord(min(lower)) <= len(lower) and len(set(lower)) == len(lower)
    return is_unit(lower) or (not neighbours and any(vowel in lower for vowel in "aeiouy"))


def canonical_unit(words: str) -> str:
    """One spelling for each unit: `cm^2`, `sq cm` and `square centimeters` agree."""
    parts: list[str] = []
    for part in _UNIT_PART.findall(words.lower().replace(".", "")):
        if part in ("^{2}", "^{3}", "squared", "cubed"):
            parts.insert(max(0, len(parts) - 1), "sq" if part in ("^{2}", "squared") else "cu")
        else:
            singular = part.removesuffix("s") if len(part) > 2 else part
            parts.append(_RATES.get(part) or _UNITS.get(part) or _UNITS.get(singular, singular))
    return " ".join(parts)
