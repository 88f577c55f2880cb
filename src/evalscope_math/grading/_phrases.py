"""Rewrite the idioms of normalised text, and drop the words that only introduce or qualify a value."""

import re
from collections.abc import Callable

from ._brackets import split_outside_brackets
from ._words import HARMLESS_LEADS, NEGATIONS
from .limits import MAX_ITEMS

_ALL_REALS = r"(?:§(?:[Aa]ll|[Aa]ny) )?(?:§the )?"
_REALS = r"§real(?:s| §numbers?| §values?)?"


def _expand_range(numbers: re.Match[str]) -> str:
    first, second, last = int(numbers[1]), int(numbers[2]), int(numbers[4])
    values = range(first, last + 1, max(1, second - first))
    written = [int(number) for number in re.findall(r"-?\d+", numbers[0].partition("…")[0])]
    fits = 2 < len(values) <= MAX_ITEMS and values[-1] == last and list(values[: len(written)]) == written
    return ", ".join(map(str, values)) if fits else numbers[0]


def _expand_equal_names(chain: re.Match[str]) -> str:
    return ", ".join(f"{name}={chain[2]}" for name in re.findall(r"[^\W\d]", chain[1]))


_Rewrite = tuple[str, re.Pattern[str], str | Callable[[re.Match[str]], str]]


def _rewrites(*rows: tuple[str, str, str | Callable[[re.Match[str]], str]]) -> list[_Rewrite]:
    """Each row is text that the pattern needs, which spares most answers the search; the pattern; its result."""
    return [(trigger, re.compile(pattern), result) for trigger, pattern, result in rows]


_IDIOMS = _rewrites(
    ("§", r"§plus §or §minus ?", "±"),
    ("§", r" ?§union ?", "∪"),
    ("§", r"^§(?:[Bb]oth|[Ee]ither) ", ""),
    ("§", r" ?\((?:§or )?§(?:approximately|about|approx|roughly)\.? ?([\d.]+)\)$", r"≈\1"),
    ("§", r",? §or §(?:approximately|about|approx|roughly)\.? ?(?=[\d.]+\.\d)", "≈"),
    ("§", r", §not -?[\d./]+$", ""),
    ("§", rf"^{_ALL_REALS}{_REALS} §except(?: §for)? (?:[a-z] ?= ?)?(.+)", r"ℝ∖⦃\1⦄"),
    ("§", rf"^{_ALL_REALS}§positive {_REALS}$", "x>0"),
    ("§", rf"^{_ALL_REALS}§non-? ?§?negative {_REALS}$", "x≥0"),
    ("§", rf"^§(?:[Aa]ll|[Aa]ny) (?:{_REALS} )?(?:[a-z] §such §that )?(?=[^§]*[<>≤≥≠])", ""),
    ("ℝ", r"^ℝ(?:[_^]\{\+\}|_\{> ?0\})$", "x>0"),
    ("ℝ", r"^ℝ_\{≥ ?0\}$", "x≥0"),
    ("\\", r"(\\(?:max|min|gcd|lcm)) ?⦃([^⦃⦄]*)⦄", r"\1(\2)"),
    ("\\", r"\\log (\d+)\(", r"\\log_{\1}("),
    ("x", r"(?<=\d) x (?=\d)", "*"),
    ("=", r"(?:^|(?<=[ ,]))([a-z])(\d)(?= ?=)", r"\1_{\2}"),
    ("<", r"^<([^<>]+,[^<>]+)>$", r"(\1)"),
    ("]", r"^\]([^\[\]]+)(?=[\[\]]$)", r"(\1"),
    ("[", r"^([(\[][^\[\]]+)\[$", r"\1)"),
    (";", r"([(\[][^()\[\],;]+);(?=[^()\[\],;]+[)\]])", r"\1,"),
    (",", r"(\([^()]+,[^()]+\)) ?(?=\([^()]+,[^()]+\))", r"\1, "),
    ("…", r"(?<![\w.^{}/])(-?\d{1,9}), ?(-?\d{1,9}), ?((?:-?\d{1,9}, ?)*)…,? ?(-?\d{1,9})(?=$|⦄)", _expand_range),
)
# These may be meant, but need not be, so each gives a further reading.
_AMBIGUITIES = _rewrites(
    (" (", r"^([^()]*[\d}%]) \((?:i\.e\.,? ?)?([^()]+)\)$", r"\1 §or \2"),  # a value, and the same again
    ("§and", r"^(-?\d+) §and (\d+/\d+|\\frac\{\d+\}\{\d+\})$", r"\1 \2"),
    ("=", r"(?<![\w+*/^-])(?<![-+*/=] )((?:[^\W\d] ?= ?){2,})([^=,§]+)(?=$|,|§)", _expand_equal_names),
    ("⟦", r"\(⟦([^&¶⟧]+)¶([^&¶⟧]+)⟧\)", r"\\binom{\1}{\2}"),
)
_THOUSANDS = re.compile(r"(?<![\d.])(?<!\d,)[1-9]\d{0,2}(?:,\d{3})+(?!\d|,\d)")

_QUALIFIER = re.compile(
    r",? ?\(?§(?:for §(?:all|every|any|each|some)|for(?= [a-z] ?[∈≥>])|where|which|其中"
    r"|(?:(?:attained|achieved|reached) §)?(?:when|at|当)(?= ?\(?[a-z][a-z, )]* ?=))(?![a-z]).*"
    r"|(?:, ?| ?\()[kn] ?∈ ?[ℤℕ](?:\^\{[+*]\})?\)?$"
)
_DOMAIN = re.compile(r"(?:, ?| \()(?:[a-z], ?)*[a-z] ?(?:∈ ?[ℝℤℕℚ]\S*|[>≥≠] ?\d+)\)?$")
_FUNCTION = re.compile(r"[A-Za-z](?:\([a-z]\)|_\{n\}) ?=")
_SECOND_CASE = re.compile(
    r"§(?:or|otherwise|if|but|else|not|wrong|maybe|odd|even|prime)\b|(?:,|§and) ?[^,=<>≤≥]+§(?:when|for|at)\b"
)
_COPULA = re.compile(r"§(?:is|are|equals|be|has|was)\b:?|(?<=[^\W\d]{3}) ?:|(?<=[\u4e00-\u9fff]) ?:")
# "x is 2 and y = 3" is a list, and "5 is too small" no statement about a subject.
_NOT_A_SUBJECT = re.compile(r"^[-\d\\]|[=<>≤≥]|^.{1,2}§(?:and|or)|不|非|可能|也许|至少|至多|[大小] *$")
_LEAD = re.compile(r"(?:§([^\W\d_]+)[,.]?|a(?= §)) (?=[^=≈<>≤≥])")


def spellings(text: str) -> list[str]:
    """The text with its idioms rewritten, and then what else it may mean."""
    for trigger, pattern, result in _IDIOMS:
        if trigger in text:
            text = pattern.sub(result, text)
    fused = _THOUSANDS.sub(_fuse_thousands, text) if "," in text else text
    found = [fused] if re.search(r"\d,0\d\d", text) else [fused, text]
    found += [pattern.sub(result, fused) for trigger, pattern, result in _AMBIGUITIES if trigger in fused]
    return list(dict.fromkeys(found))


def _fuse_thousands(number: re.Match[str]) -> str:
    before, after = number.string[: number.start()].rstrip("-")[-1:], number.string[number.end() :][:1]
    is_pair = before in ("(", "[", "⦃") and after in (")", "]", "⦄") and ",0" not in number[0]
    return number[0] if is_pair else number[0].replace(",", "")


def without_words(text: str) -> str:
    """Drop "the area is" before a value and "for all x" after it."""
    if _FUNCTION.match(text):
        text = _DOMAIN.sub("", text)
    if "§" not in text and "∈" not in text:
        return text
    qualifier = _QUALIFIER.search(text)
    if qualifier and (value := text[: qualifier.start()].strip()) and "⦃" not in value:
        text = text if _SECOND_CASE.search(qualifier[0].lstrip(", ")) else value
    parts, _ = split_outside_brackets(text, _COPULA)
    if len(parts) == 2 and all(parts):
        is_negated = NEGATIONS.intersection(re.findall(r"§([\w']+)", parts[0].lower()))
        text = text if is_negated or _NOT_A_SUBJECT.search(parts[0]) else parts[1]
    while (lead := _LEAD.match(text)) and (lead[1] or "a").lower() in HARMLESS_LEADS:
        if not re.search(r"[\d\\π]|^\(?§?[A-H]\)?$", text[lead.end() :]):
            break
        text = text[lead.end() :]
    return text
