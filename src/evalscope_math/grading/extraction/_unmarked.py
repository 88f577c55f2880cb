"""The answer of a reply that marks none: its last "the answer is ...", or else its conclusion."""

import re
from itertools import islice

from .._question import Question
from .._verdict import Rule
from ..limits import MAX_ANSWER_LENGTH, MAX_FALSE_LEADS, MAX_FORMULA_LENGTH, MAX_SEARCH_LENGTH
from ..notation import Tokens, Type, texts, tokenise, trimmed, words
from ._conclusion import conclusion
from ._found import Found, answer_words, as_written, is_placeholder
from ._lines import ending_of, opening_line, with_lists_on_one_line
from ._marks import is_working, read_line
from ._sentences import sentences
from ._stance import withdraws
from ._values import Passage

_IS = re.compile(
    r"(?:(?: finale?| (?:to|for|requested for) [^.\n]{1,60}?)?\**"
    r"(?: (?:is|are|(?:should|must|would|will) be|equals|est|es|ist|lautet|è|é|равен|adalah|là)\b| ?[=:])"
    r"|(?:应该|应|就)?(?:是|为|选|等于|は|은|는))(?:\*\*(?=[\s:]))?[ ,:：]*",
    re.IGNORECASE,
)
_LAST_CHECK = re.compile(r"(.*)\n[ #*]*(?:To |Let's |Let me |As a )?(?:double-)?(?:[Cc]heck|[Vv]erif)", re.DOTALL)
_SUPPOSING = words.DOUBTING | words.PLANNING | {"verify", "previous", "of"}
_CLOSINGS = (".", "!", "?", "$", r"\)", r"\]", "**", "```", "---", "}", ")", '"')
_DANGLING = (*"+-/^_=,:：，…", "...", r"\cdot", r"\times")
_ENDING_LENGTH = 500


def unmarked_answer(reply: str, question: Question) -> Found | None:
    reply = reply.strip()
    if reply.isdigit():
        return Found(reply[: MAX_ANSWER_LENGTH + 1])
    stated, resume = _last_statement(reply, question)
    if stated:
        return stated
    found = _opening_in_bold(reply, question) or _concluded(reply[resume:], question, is_whole=not resume)
    if found and not found.is_weak:
        return found
    if check := _LAST_CHECK.match(reply, max(resume, len(reply) - MAX_FORMULA_LENGTH)):
        # A closing check is full of other values, so the conclusion is what stands before it.
        checked = _concluded(reply[resume : check.end(1)].rstrip(), question, is_whole=False)
        if checked and _is_settled_by(reply[check.end(1) :]):
            return checked._replace(is_weak=True)
    return found


def _opening_in_bold(reply: str, question: Question) -> Found | None:
    """Chat models also answer first, in bold, and explain afterwards."""
    if len(reply) > MAX_FORMULA_LENGTH:
        return None
    opening, _, rest = reply.partition("\n")
    bold = opening.split("**")[1::2]
    if len(bold) != 1 or "**" in rest or not rest or not _is_settled_by(f"{rest}."):
        return None
    found = _concluded(opening, question, is_whole=False)
    is_bold = found and found.answer.split()[0].strip("*$") in bold[0]
    return found._replace(is_weak=True) if found and is_bold else None


def _last_statement(reply: str, question: Question) -> tuple[Found | None, int]:
    """The last "the answer is ...". Where it is taken back, None and the place after it."""
    mentions = answer_words(reply, max(0, len(reply) - MAX_SEARCH_LENGTH))
    statements = ((start, verb.end()) for start, end in mentions if (verb := _IS.match(reply, end)))
    for start, value_start in islice(statements, MAX_FALSE_LEADS):
        line, length = opening_line(reply[value_start : value_start + MAX_FORMULA_LENGTH])
        if is_placeholder(line) or not (said := sentences(tokenise(line))):
            continue
        if said[0][0].text in words.AFFIRMING or _is_supposed(reply[max(0, start - 100) : start]):
            continue
        if said[0][0].text in words.ARTICLES and _is_long_phrase(said[0]):
            continue  # "the answer is a common fraction" describes it
        end = value_start + length - len(line) + said[0][-1].end
        if said[0][-1].text == "?" or not _is_settled_by(reply[end:]):
            return None, end
        is_hedged = len(said) > 1 and said[1][0].text in words.HEDGES | {"or"}
        found = read_line(line if is_hedged else as_written(line, said[0]), question)
        return found._replace(rule=Rule.STATEMENT, end=end), end
    return None, 0


def _is_long_phrase(sentence: Tokens) -> bool:
    return len(sentence) > 3 and all(token.type is Type.WORD for token in sentence[:-1])


def _is_supposed(before: str) -> bool:
    """Whether the words before "answer is" make it less than a claim: "if the", "I don't think the"."""
    said = texts(tokenise(before.rpartition("\n")[2]))
    breaks = words.CONCLUDING - {"then"} | {".", "?", "!", "but"}
    clause = said[max((place + 1 for place, text in enumerate(said) if text in breaks), default=0) :]
    is_near = "," not in clause[-4:] and not _SUPPOSING.isdisjoint(clause[-4:])
    return is_near or not (words.HEDGES | {"if"}).isdisjoint(clause)


def _is_settled_by(rest: str) -> bool:
    """Whether what follows an answer neither takes it back nor breaks off in more work."""
    tokens = tokenise(ending_of(rest, _ENDING_LENGTH))
    ends_on_number = any(token.type is Type.NUMBER for token in tokens[-3:])
    if withdraws(tokens) or "actually" in texts(tokens) or ("wait" in texts(tokens) and ends_on_number):
        return False
    goes_on = len(rest) > 200 or any(token.type is Type.NUMBER or token.text in words.PLANNING for token in tokens)
    return _is_finished(rest) or not goes_on


def runs_on(reply: str, place: int) -> bool:
    """Whether the reply goes on for long after this place, and then breaks off."""
    return len(reply) - place > MAX_FORMULA_LENGTH and not _is_finished(reply)


def _is_finished(text: str) -> bool:
    text = text.rstrip()
    return (text.endswith(_CLOSINGS) and not text.endswith("...")) or not (text[-1:].isascii() or text[-1].isalnum())


def _concluded(text: str, question: Question, *, is_whole: bool) -> Found | None:
    is_finished = _is_finished(text)  # if not, only its very last words can be a conclusion
    ending = with_lists_on_one_line(ending_of(text, _ENDING_LENGTH if is_finished else _ENDING_LENGTH // 3))
    if _breaks_off(ending) or not trimmed(tokens := tokenise(ending)):
        return None
    if is_whole and ending == text and "\n" not in text:
        opens_with_maths = tokens[0].type is not Type.WORD and "answer" not in texts(tokens)
        is_value = opens_with_maths and not is_working(tokens, question)
        if is_value or len(trimmed(tokens)) == 1 or (tokens[0].text in ("yes", "no") and tokens[1].text in ",."):
            return read_line(text, question)
    found = conclusion(Passage(ending, tokens, question))
    # Without a full stop, only a text that ends on a plain statement of its value is known to be finished.
    ends_on_it = found and not found.is_weak and ending.rstrip("* ").endswith(found.answer[-3:])
    return found if ends_on_it or is_finished else None


def _breaks_off(text: str) -> bool:
    line = text.rpartition("\n")[2]
    is_open = sum(map(line.count, "([{")) > sum(map(line.count, ")]}"))
    is_in_display = text.rfind("\n\\[") > text.rfind(r"\]")
    return is_open or is_in_display or text.rstrip("$* ").endswith(_DANGLING) or "\\boxed" in line
