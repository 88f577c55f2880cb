"""The units that may stand beside a value."""

import unicodedata

from .words import listed

_SPELLINGS = {
    "mm": "millimeter millimetre 毫米",
    "cm": "centimeter centimetre 厘米 см",
    "m": "meter metre 米 м",
    "km": "kilometer kilometre 千米 公里 км",
    "in": "inch inches 英寸",
    "ft": "foot feet 英尺",
    "yd": "yard",
    "mi": "mile 英里",
    "mg": "milligram",
    "g": "gram 克",
    "kg": "kilogram 千克 公斤 кг",
    "lb": "pound gbp £",
    "oz": "ounce",
    "ml": "milliliter millilitre 毫升",
    "l": "liter litre 升",
    "gal": "gallon",
    "s": "sec second 秒",
    "min": "minute 分钟 мин",
    "h": "hr hour 小时 时 ч",
    "day": "天",
    "yr": "year 年",
    "°": "deg degree 度",
    "rad": "radian 弧度",
    "%": "percent percentage pct",
    "usd": "dollar 美元",
    "eur": "euro €",
    "cny": "yuan rmb yen jpy 元 ¥ ￥",
    "inr": "rupee rs ₹",
    "krw": "won ₩",
    "rub": "ruble rouble ₽ руб",
    "cent": "¢",
    "sq": "square 平方",
    "cu": "cubic 立方",
    "per": "/",
    "c": "celsius",
    "f": "fahrenheit",
    "k": "kelvin",
    "j": "joule",
    "n": "newton",
    "w": "watt",
    "v": "volt",
    "a": "ampere amp",
    "å": "angstrom",
    "ω": "ohm",
    "hz": "hertz",
    "mol": "mole",
    "mi per h": "mph",
    "km per h": "kph kmh",
    "cu cm": "cc",
}
_SPELLED_ONE_WAY = (
    "week month acre ton tonne quart pint cup dm nm ms micron μ light-year pc kpc mpc parsec au arcsec erg dyne ev "
    "kev mev gev kj kw kwh khz mhz ghz pa kpa mpa atm cal kcal calorie"
)
_CURRENCIES = frozenset("usd eur lb cny inr krw rub cad aud nzd hkd sgd chf sek nok pln brl mxn zar aed".split())
UNITS = {spelling: unit for unit, spellings in _SPELLINGS.items() for spelling in (unit, *spellings.split())}
UNITS |= {unit: unit for unit in (*_SPELLED_ONE_WAY.split(), *_CURRENCIES, *"₺₫₪₦₱฿₴")}

UNIT_LETTERS = frozenset("msghlLNJWVKCFAÅΩμ")
"""Letters that are units where they are set upright, or stand apart from a number."""

GENERAL_NOUNS = listed(
    "unit way time number integer value solution point term element case step item total each left long old only"
)
"""What any count may be a count of, whether or not the problem says so."""


def is_currency(word: str) -> bool:
    return unit_of(word) in _CURRENCIES or (len(word) == 1 and unicodedata.category(word) == "Sc")


def unit_of(word: str) -> str | None:
    """One spelling for each unit: `cm`, `centimetres` and `厘米` agree."""
    word = word.lower()
    return UNITS.get(word) or (UNITS.get(word.removesuffix("s")) if len(word) > 2 else None)
