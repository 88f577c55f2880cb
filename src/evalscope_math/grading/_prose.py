"""The value that a sentence states."""

import re

from ._sentences import DOUBT, SENTENCE_END, VALUE_SIGN, WORD, mask_maths, tidy, without_aside
from ._words import MATHS_WORDS, NUMBER_WORDS, is_unit
from .limits import MAX_FORMULA_LENGTH

Span = tuple[int, int]
_MAX_VALUES = 30

_HEDGING_NEXT = re.compile(r"\W*(?:(?:or|alternatively|maybe|perhaps|it (?:could|might) (?:also )?be)\b|或)", re.I)
_ONLY_A_NAME = re.compile(r"[\s$*]*+(?:\\\()?\s*+(?:\\\w+\s?)?[A-Za-z]{1,3}(?:_\{?\w+\}?|\(\w\))?\s*+(?:\\\))?[\s$*]*")
_JOINS_VALUES = re.compile(r"[\s,*]*(?:and|or(?: maybe| possibly| perhaps| about| approximately)?|和|或者?|与)[\s,*]*")
_COPULA = re.compile(
    r"(?:\b(?:is|are|be|was|equals?|equal to|get|obtain|becomes|simplifies to|evaluates to|gives(?: us)?|yields)"
    r"(?: (?:indeed|exactly|simply|therefore|thus|just|then|approximately|about|only|a total of))?"
    r"|为|是|等于|得到?|[:：])[\s:：*]*$"
)
_THERE_ARE = re.compile(
    r"(?:\b[Tt]here (?:are|is|were|will be|exists?)(?: (?:exactly|only|a total of))?|共有?|有)[\s*]*$"
)
_NEEDS = re.compile(r"\b(?:needs?|takes?|requires?|has|have|costs?|earns?|pays?) $")
_IS_THE_ANSWER = re.compile(
    r"[\s*]*is (?:indeed )?(?:the|our|my) (?:correct|(?:\w+ )?(?:answer|result|solution|value))"
)
_CONDITION = re.compile(r"\b(?:when|if|for|at|with|where|whose|that)\b")
_QUALIFIED = re.compile(
    r"(?:\b(?:not|never|than|least|most|between|except|(?:up|close) to|(?<!total )of|by|from|twice|half|exceeds?"
    r"|modulo|mod|over|under|above|below|near|nearly|almost|times|plus|minus)|(?:not|n't|never) (?:be|equal)|n't"
    r"|不是|不为|不等于|大于|小于|至少|至多)[\s*]*$"
)
_DISMISSED = re.compile(
    r"[\s*]*(?:is|are|does|do|would be)?(?:n't| ?(?:not|fails?|extraneous|invalid|too|rejected)\b"
    r"|and an? (?:half|third|quarter)|point \d)"
)
_NEGATIVE = re.compile(r"\b(?:no|not|none|never|cannot|still|left to|remain\w* to)\b|n't|不|没有")
_UNIT_WORDS = re.compile(
    r"(?:[ ]?(?!(?:to|of|that|for|in|on|with|when|if|at|by|from|where|whose|and|as|is|are)\b)"
    r"(?:[A-Za-z]+(?:\.m\.|\^?[23²³](?!\d)|/[a-z]+)?|[\u4e00-\u9fff]{1,4})){0,2}(?:(?<=per) [a-z]+)?"
)
_BOLD = re.compile(r"(?<![\w)])\*\*([^*\n]+)\*\*")


def states_a_value(text: str) -> bool:
    """Whether the text is a value, or one word, rather than a remark."""
    masked = mask_maths(text[:MAX_FORMULA_LENGTH])
    words = len(WORD.findall(masked))
    return words <= 1 or (words <= 3 and bool(VALUE_SIGN.search(masked)))


def labelled_value(text: str, problem: str) -> str:
    """The answer in the text after a label: its first sentence without asides, or the value stated there."""
    text = text.strip()
    if text.isdigit():
        return text
    masked = mask_maths(text[:MAX_FORMULA_LENGTH])
    stop = SENTENCE_END.search(masked, 2 if re.match(r"[A-E]\. ", text) else 0)  # "C. Plane" goes on
    if _HEDGING_NEXT.match(masked, stop.end()) if stop else len(text) > MAX_FORMULA_LENGTH:
        return text
    sentence = without_aside(text[: stop.end()] if stop else text)
    words = list(WORD.finditer(mask_maths(sentence)))
    if len(words) > 2 and words[0].start() < 3 and "=" not in sentence:
        sentence = stated_value(sentence, problem, concluding=True) or sentence
    return tidy(sentence)


def opening_value(text: str) -> str | None:
    """The value that the text opens with: "12 ways to seat 5 people" gives "12 ways"."""
    masked = mask_maths(text)
    spans = _value_spans(text, masked)
    if len(spans) < 2 or masked[: spans[0][0]].strip("* ") or _is_unsettled(masked, spans[0], spans):
        return None
    if re.search(r"\b(?:and|but|than|to|plus|minus|times|over|by|of)\s*$|,", masked[spans[0][1] : spans[1][0]]):
        return None
    return _with_unit(text, masked, spans[0])


def stated_value(sentence: str, problem: str, *, concluding: bool) -> str | None:
    """The one result that a sentence states. Without `concluding`, only emphasis or a verb can point to it."""
    sentence = without_aside(sentence)
    masked = mask_maths(sentence)
    spans = _value_spans(sentence, masked)
    if not 0 < len(spans) <= _MAX_VALUES:
        return None
    bold_ends = {bold.start(1): bold.end() + 1 for bold in _BOLD.finditer(masked)}
    chosen = (
        [span for span in spans if span[1] <= bold_ends.get(span[0], 0)]
        or [span for span in spans if _IS_THE_ANSWER.match(masked, span[1])]
        or [span for span in spans if _comes_before(_THERE_ARE, masked, span)][:1]
        or _after_verbs(masked, spans)
        or (_lone_result(sentence, masked, spans, problem) if concluding else [])
    )
    if not chosen or _comes_before(_QUALIFIED, masked, chosen[0]) or _is_unsettled(masked, chosen[-1], spans):
        return None
    return ", ".join(dict.fromkeys(_with_unit(sentence, masked, span) for span in chosen))


def bold_words(sentence: str) -> str | None:
    """A word answer, such as a name, where it is the only emphasis and follows a verb."""
    bold = list(_BOLD.finditer(sentence))
    if len(bold) != 1 or len(bold[0][1].split()) > 2:
        return None
    return bold[0][1] if re.search(r"\b(?:is|are)(?: an?| the)? $", sentence[: bold[0].start()]) else None


def _comes_before(pattern: re.Pattern[str], masked: str, span: Span) -> bool:
    return bool(pattern.search(masked, max(0, span[0] - 40), span[0]))


def _is_unsettled(masked: str, span: Span, spans: list[Span]) -> bool:
    """Whether what follows rejects the value, offers another, or continues it as in "5 feet 6 inches"."""
    later = [start for start, _ in spans if start > span[1]]
    if later and (DOUBT.search(masked, span[1], later[-1]) or is_unit(masked[span[1] : later[0]].strip())):
        return True
    return bool(_DISMISSED.match(masked, span[1]))


def _value_spans(text: str, masked: str) -> list[Span]:
    """The stretches between words that hold a value. Values that "and" or "or" join are one stretch."""
    words = [word for word in WORD.finditer(masked) if not _is_maths(word, masked)]
    edges = [0, *(edge for word in words for edge in word.span()), len(masked)]
    spans: list[Span] = []
    for low, high in zip(edges[::2], edges[1::2], strict=True):
        stretch = masked[low:high]
        start = high - len(stretch.lstrip(" \n\t,:：，;.*•"))
        end = low + len(stretch.rstrip(" \n\t,:：，;。*("))
        if start >= end or not VALUE_SIGN.search(masked[start:end]):
            continue
        if spans and _JOINS_VALUES.fullmatch(masked, spans[-1][1], start):
            spans[-1] = (spans[-1][0], end)
        elif not _ONLY_A_NAME.fullmatch(text, start, end) or not masked[end:].strip(" .*"):
            spans.append((start, end))
    return spans


def _is_maths(word: re.Match[str], masked: str) -> bool:
    if word[0] in MATHS_WORDS or word[0] in NUMBER_WORDS:
        return True
    before, after = masked[word.start() - 1 : word.start()], masked[word.end() : word.end() + 1]
    in_formula = after in ("^", "/", "+") or before in ("/", "+") or before.isdigit()
    return in_formula and len(word[0]) <= 3 and word[0].isascii()


def _after_verbs(masked: str, spans: list[Span]) -> list[Span]:
    """The value after the main verb; several where clauses are joined by "and"."""
    chosen: list[Span] = []
    for span in spans:
        if not _comes_before(_COPULA, masked, span):
            continue
        between = masked[chosen[-1][1] : span[0]] if chosen else ""
        is_joined = re.match(r"[\w ,*]{0,20}\b(?:and|while|or) ", between)
        if is_joined and not re.search(r"\b(?:so|thus|sum|total)\b", between):
            chosen.append(span)
        elif not _CONDITION.match(between.lstrip(" ,*")) or re.search(r", (?:so|thus|then|the)\b", between):
            chosen = [span]
    return chosen


def _lone_result(sentence: str, masked: str, spans: list[Span], problem: str) -> list[Span]:
    """The only value, the equation that ends the sentence, or the only value that the problem did not give."""
    start, end = spans[-1]
    if _NEGATIVE.search(masked, masked.rfind(", so ", 0, start) + 1, start):
        return []
    ends_in_equation = "=" in sentence[start:end] and not _CONDITION.search(masked, spans[0][1])
    if len(spans) == 1 or ends_in_equation or re.match(r"\W*ways\b", masked[end:]):
        return spans[-1:]
    given = set(re.findall(r"\d+", problem))
    new = [span for span in spans if not set(re.findall(r"\d+", sentence[span[0] : span[1]])) <= given]
    if len(new) == 1 and given:
        return new
    # "She needs 12 boxes for 144 eggs", "12 of the 30 students": the rest only sets the scene.
    between = masked[spans[0][1] : spans[1][0]]
    is_needed = _comes_before(_NEEDS, masked, spans[0]) and re.match(r" \w+ (?:for|to)\b", between)
    return spans[:1] if is_needed or between == " of the " else []


def _with_unit(sentence: str, masked: str, span: Span) -> str:
    after = len(masked) - len(masked[span[1] :].lstrip("*"))
    unit = _UNIT_WORDS.match(masked, after)
    return tidy(sentence[span[0] : span[1]] + (sentence[after : unit.end()] if unit else ""))
