"""The value that a sentence states."""

import re

from ._words import MATHS_WORDS, NUMBER_WORDS
from .limits import MAX_FORMULA_LENGTH

ANSWER_WORDS = ("nswer", "NSWER", "答")

_MATHS = re.compile(
    r"\$\$.+?\$\$|(?<!\\)\$(?:[^$\n\\]|\\.)+\$(?!\d)|\\\(.+?\\\)|\\\[.+?\\\]|\\begin\{(\w+\*?)\}.+?\\end\{\1\}"
    r"|\\text\w*\{[^{}]*\}|\\[A-Za-z]+|\\[,;! ]",
    re.DOTALL,
)
_FULL_STOP_INSIDE = re.compile(r"(?<![.t])\.\s*(?:\$\$?|\\[)\]])$")
FILLER = "\x01"

SENTENCE_END = re.compile(
    r"(?:(?<![ap]\.m)(?<!i\.e)(?<!Mr)(?<!Mrs)(?<!Ms)(?<!sq)(?<!\.)\.|[?]|(?<![\d)])!)\**(?=\s|$)|[。！？]"
)
_ASIDE = re.compile(
    r",?(?<!for)(?<! in)(?<! of)(?<! at)\s+\(?(?:which|because|since|as (?:required|shown|expected|desired|claimed|we)|i\.e\.|that is|achieved|attained"
    r"|obtained|occurring|corresponding|I hope)\b|,\s+(?:as|so|giving|and (?:this|it|that|we))\b"
    r"|\s+\((?:see|from|by|using|after|the|in|not)\b|\s+[—–]+\s+(?=[A-Za-z]{2})|—(?=[A-Za-z]{2})|[，,（(](?:即|因为|其中|此时|这)",
)
_HEDGING_NEXT = re.compile(
    r"\W*(?:(?:or|alternatively|maybe|perhaps|it (?:could|might) (?:also )?be)\b|或)", re.IGNORECASE
)
_DOUBT = re.compile(r"\b(?:or|wrong|incorrect|impossible|contradict\w+|(?:could|might) (?:also )?be)\b")
_WORD = re.compile(r"(?<![A-Za-z_^])(?:[A-Za-z]-)?[A-Za-z][A-Za-z']+|\b[aAI](?= [a-z]{2})|[\u4e00-\u9fff]+")
_VALUE_SIGN = re.compile(rf"[\d{FILLER}π√∞½⅓⅔¼¾]|\b(?:{'|'.join(NUMBER_WORDS)})\b(?<!one)|^\(?[A-E]\)?$")
_ONLY_A_NAME = re.compile(r"[\s$*]*(?:\\\()?\s*(?:\\\w+\s?)?[A-Za-z]{1,3}(?:_\{?\w+\}?|\(\w\))?\s*(?:\\\))?[\s$*]*")
_JOINS_VALUES = re.compile(r"[\s,*]*(?:and|or(?: maybe| possibly| perhaps)?|和|或者?|与)[\s,*]*")
_COPULA = re.compile(
    r"(?:\b(?:is|are|be|was|equals?|equal to|get|obtain|becomes|simplifies to|evaluates to|gives(?: us)?|yields)"
    r"(?: (?:indeed|exactly|simply|therefore|thus|just|then|approximately|about|only|a total of))?|为|是|等于|得到?|[:：])[\s:：*]*$"
)
_THERE_ARE = re.compile(
    r"(?:\b[Tt]here (?:are|is|were|will be|exists?)(?: (?:exactly|only|a total of))?|共有?|有)[\s*]*$"
)
_IS_THE_ANSWER = re.compile(r"[\s*]*is (?:indeed )?(?:the|our|my) (?:\w+ )?(?:answer|result|solution|value)")
_CONDITION = re.compile(r"\b(?:when|if|for|at|with|where|whose|that)\b")
_QUALIFIED = re.compile(
    r"(?:\b(?:not|n't|never|than|least|most|between|except|up to|of|by|from)|不是|不为|大于|小于|至少|至多)[\s*]*$"
)
_UNIT_WORDS = re.compile(
    r"(?:[ ]?(?!(?:to|of|that|for|in|on|with|when|if|at|by|from|where|whose|and|as|is|are)\b)"
    r"(?:[A-Za-z]+(?:\.m\.|\^?[23²³](?!\d)|/[a-z]+)?|[\u4e00-\u9fff]{1,4})){0,2}(?:(?<=per) [a-z]+)?"
)
_BOLD = re.compile(r"(?<![\w)])\*\*([^*\n]+)\*\*")


def mask_maths(text: str) -> str:
    """The text with its delimited maths blanked out at the same length, so that only prose is searched."""

    def blank(maths: re.Match[str]) -> str:
        return FILLER * (len(maths[0]) - 1) + ("." if _FULL_STOP_INSIDE.search(maths[0][-12:]) else FILLER)

    return _MATHS.sub(blank, text) if "\\" in text or "$" in text else text


def states_a_value(text: str) -> bool:
    """Whether the text is a value, or one word, rather than a remark."""
    masked = mask_maths(text[:MAX_FORMULA_LENGTH])
    words = len(_WORD.findall(masked))
    return words <= 1 or (words <= 3 and bool(_VALUE_SIGN.search(masked)))


def labelled_value(text: str, problem: str, *, whole: bool = False) -> str:
    """The answer in the text after a label: its first sentence without asides, or the value stated there."""
    text = text.strip()
    if text.isdigit() or len(text) > MAX_FORMULA_LENGTH:
        return text
    masked = mask_maths(text)
    stop = SENTENCE_END.search(masked)
    if stop and stop.start() == 1 and text[0] in "ABCDE":  # "C. Plane"
        stop = SENTENCE_END.search(masked, 2)
    if whole and stop and stop.end() < len(text):
        # A tag holds the whole reply at times, and then its last sentence concludes.
        last = [end.end() for end in SENTENCE_END.finditer(masked, 0, len(masked) - 1)]
        if last and len(_WORD.findall(masked, 0, stop.start())) > 3:
            return stated_value(text[last[-1] :], problem, concluding=True) or text
    if stop and _HEDGING_NEXT.match(masked, stop.end()):
        return text
    sentence = without_aside(text[: stop.end()] if stop else text)
    words = list(_WORD.finditer(mask_maths(sentence)))
    if len(words) > 2 and words[0].start() < 3 and "=" not in sentence:
        sentence = stated_value(sentence, problem, concluding=True) or sentence
    return _tidy(sentence)


def opening_value(text: str) -> str | None:
    """The value that the text opens with: "12 ways to seat 5 people" gives "12 ways"."""
    masked = mask_maths(text)
    spans = _value_spans(text, masked)
    if len(spans) < 2 or masked[: spans[0][0]].strip("* ") or _DOUBT.search(masked, spans[0][1]):
        return None
    start, end = spans[0]
    between = masked[end : spans[1][0]]
    return (
        None
        if re.search(r"\b(?:and|but|than|to|plus|minus|times|over|by|of)\s*$|,", between)
        else _with_unit(text, masked, start, end)
    )


def without_aside(sentence: str) -> str:
    masked = mask_maths(sentence)
    for aside in _ASIDE.finditer(masked):
        before = masked[: aside.start()]
        concluded = _VALUE_SIGN.search(before) or len(before.split()) <= 2
        if concluded and before.strip(", ").lower() not in ("so", "thus", "therefore", "hence"):
            return sentence if _DOUBT.search(masked, aside.end()) else sentence[: aside.start()]
    return sentence


def stated_value(sentence: str, problem: str, *, concluding: bool) -> str | None:
    """The one result that a sentence states. Without `concluding`, only emphasis or a verb can point to it."""
    sentence = without_aside(sentence)
    masked = mask_maths(sentence)
    spans = _value_spans(sentence, masked)
    if not spans:
        return None
    for chosen in (
        [span for span in spans if _is_bold(masked, *span)],
        [span for span in spans if _IS_THE_ANSWER.match(masked, span[1])],
        [span for span in spans if _THERE_ARE.search(masked, 0, span[0])][:1],
        _after_verbs(masked, spans),
        _lone_result(sentence, masked, spans, problem) if concluding else [],
    ):
        if chosen:
            if _QUALIFIED.search(masked, 0, chosen[0][0]) and not masked[: chosen[0][0]].rstrip(" *").endswith(
                "total of"
            ):
                return None
            values = [_with_unit(sentence, masked, *span) for span in chosen]
            hedged = [
                span for span in spans if span[0] > chosen[-1][1] and _DOUBT.search(masked, chosen[-1][1], span[0])
            ]
            return None if hedged else ", ".join(dict.fromkeys(values))
    return None


def bold_words(sentence: str) -> str | None:
    """A word answer, such as a name, where it is the only emphasis after a verb."""
    bold = list(_BOLD.finditer(sentence))
    if (
        len(bold) == 1
        and len(bold[0][1].split()) <= 2
        and re.search(r"\b(?:is|are)(?: an?| the)? $", sentence[: bold[0].start()])
    ):
        return bold[0][1]
    return None


def _value_spans(text: str, masked: str) -> list[tuple[int, int]]:
    """The stretches between words that hold a value. Values that "and" or "or" join are one stretch."""
    words = [word for word in _WORD.finditer(masked) if not _is_maths(word, masked)]
    edges = [0, *(edge for word in words for edge in word.span()), len(masked)]
    spans: list[tuple[int, int]] = []
    for low, high in zip(edges[::2], edges[1::2], strict=True):
        stretch = masked[low:high]
        start = high - len(stretch.lstrip(" \n\t,:：，;.*•"))
        end = low + len(stretch.rstrip(" \n\t,:：，;。*("))
        if start >= end or not _VALUE_SIGN.search(masked[start:end]):
            continue
        if spans and _JOINS_VALUES.fullmatch(masked, spans[-1][1], start):
            spans[-1] = (spans[-1][0], end)
        elif not _ONLY_A_NAME.fullmatch(text, start, end) or not masked[end:].strip(" .*"):
            spans.append((start, end))
    return spans


def _is_maths(word: re.Match[str], masked: str) -> bool:
    if word[0] in MATHS_WORDS or word[0] in NUMBER_WORDS:
        return True
    before, after = masked[: word.start()][-1:], masked[word.end() :][:1]
    return (
        len(word[0]) <= 3
        and word[0].isascii()
        and (after in ("^", "/", "+") or before in ("/", "+") or before.isdigit())
    )


def _is_bold(masked: str, start: int, end: int) -> bool:
    return any(
        bold.start() <= start and end <= bold.end() + 1 and bold.start(1) == start for bold in _BOLD.finditer(masked)
    )


def _after_verbs(masked: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The value after the main verb; several where clauses are joined by "and"."""
    chosen: list[tuple[int, int]] = []
    for span in spans:
        if not _COPULA.search(masked, max(0, span[0] - 40), span[0]):
            continue
        between = masked[chosen[-1][1] : span[0]] if chosen else ""
        if (
            chosen
            and re.match(r"[\w ,*]{0,20}\b(?:and|while|or) ", between)
            and not re.search(r"\b(?:so|thus|sum|total)\b", between)
        ):
            chosen.append(span)
        elif not _CONDITION.match(between.lstrip(" ,*")) or re.search(r", (?:so|thus|then|the)\b", between):
            chosen = [span]
    return chosen


def _lone_result(sentence: str, masked: str, spans: list[tuple[int, int]], problem: str) -> list[tuple[int, int]]:
    """The only value, the only one that the problem did not give, or the equation that ends the sentence."""
    if len(spans) == 1:
        return spans
    start, end = spans[-1]
    if re.match(r"\W*ways\b", masked[end:]) or (
        "=" in sentence[start:end] and not _CONDITION.search(masked, spans[0][1])
    ):
        return spans[-1:]
    given = set(re.findall(r"\d+", problem))
    new = [span for span in spans if not set(re.findall(r"\d+", sentence[span[0] : span[1]])) <= given]
    return new if len(new) == 1 and given else []


def _with_unit(sentence: str, masked: str, start: int, end: int) -> str:
    after = end + len(masked[end:]) - len(masked[end:].lstrip("*"))
    unit = _UNIT_WORDS.match(masked, after)
    assert unit is not None
    return _tidy(sentence[start:end] + sentence[after : unit.end()])


def _tidy(answer: str) -> str:
    answer = answer.strip(" \t\r\n`。")
    if not answer.endswith(("..", ".m.")):
        answer = answer.removesuffix(".")
    if answer.count("**") == 1 and "**" in (answer[:2], answer[-2:]):
        answer = answer.replace("**", "").removesuffix(".")
    # A label inside display maths leaves the closing delimiter behind.
    for opener, closer in (("$$", "$$"), (r"\[", r"\]"), (r"\(", r"\)"), ("{", "}")):
        rest = answer.removesuffix(closer)
        if rest != answer and (
            opener not in rest or (opener == "{" and rest.count("{") == rest.count("}") and rest[-1] != "\\")
        ):
            answer = rest.rstrip()
    return answer.strip()
