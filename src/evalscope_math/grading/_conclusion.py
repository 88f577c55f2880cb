"""The answer of a response that marks none: a statement of the answer, or a conclusion."""

import re
from itertools import islice, pairwise

from ._boxes import is_placeholder
from ._prose import bold_words, labelled_value, opening_value, stated_value, states_a_value
from ._search import answer_words
from ._sentences import FILLER, SENTENCE_END, mask_maths, opening_lines
from .limits import MAX_ANSWER_LENGTH, MAX_FALSE_LEADS, MAX_FORMULA_LENGTH

_MAX_CLOSING_REMARKS = 3

_STATEMENT = re.compile(
    r"(?:answers?(?: (?:to|for) [^.\n]{1,60}?)?\**(?: (?:is|are|(?:should|must|would|will) be|equals)\b| ?[=:])"
    r"(?:,? (?:indeed|therefore|thus|simply|just|then),?)?"
    r"|答案(?:应该|应|就)?(?:是|为|选|等于))(?:\*\*(?=[\s:]))?[\s:：]*",
    re.IGNORECASE,
)
_UNSURE_BEFORE = re.compile(
    r"\b(?:if|whether|unless|suppose|assum\w+|maybe|perhaps|guess\w*|might|doubt|not think|not sure|check|verify"
    r"|wrong|incorrect|previous|tempting)\b|n't think|如果|假设|也许|可能",
    re.IGNORECASE,
)
_RETRACTS = re.compile(
    r"\b(?:wrong|incorrect|(?<!any )(?<!no )(?:mistake|error)|not (?:correct|right|sure|certain)|can(?:no|')t be right"
    r"|contradict\w+|miscount\w+|actually|start over|re-?do)\b|不对|错了|有误",
    re.IGNORECASE,
)
_GIVES_UP = re.compile(
    r"(?:\b(?:can ?not|unable to|not able to|could not|impossible to)|n't)(?: \w+){0,2} "
    r"(?:solve|determine|find|finish|provide|give|compute|calculate|proceed|tell|decide|answer|narrow|complete)"
    r"|\b(?:give up|stuck|not enough information|missing information|insufficient|I (?:do not|don't) know|no idea)\b"
    r"|无法|不确定|不知道",
    re.IGNORECASE,
)
_GOES_ON = re.compile(
    r"\b(?:wait|hmm+|alternatively|however|but|next|now|let's|let us|let me(?! know)|need|remains?|still|try|continu\w+"
    r"|if you(?:'d| would) like me to (?:work|calculate|continue|solve))\b|等等|接下来|再",
    re.IGNORECASE,
)
_TENTATIVE = re.compile(
    r"^\W*(?:(?:so|thus|and|but|then),? )?"
    r"(?:let|let's|suppose|assume|try|first|next|now|given|note|consider|case|step|recall|for example"
    r"|we (?:know|are given|need|start|begin))\b|\?\W*$"
    r"|\b(?:maybe|perhaps|might|possibly|probably|guess|could be|either|so far|(?:upper|lower) bound|candidate)\b"
    r"|\b(?:all we|only|do|I) know\b|也许|可能|假设|首先",
    re.IGNORECASE,
)
_CONCLUDING = re.compile(
    r"\b(?:so|therefore|thus|hence|consequently|finally|conclu\w+|in total|altogether|overall|get|gives|obtain|end with"
    r"|simplif\w+|result|confirms?)\b|所以|因此|故|综上|得|∴",
    re.IGNORECASE,
)
_CLOSING_TOKEN = re.compile(r"(?:\s|<\|?/?[a-z_]{1,20}\|?>|-{3,}+|\$?\\(?:black)?square\$?|[∎□✅✓])++\Z")
_ABOUT_THE_ANSWER = re.compile(
    r"correct|right|consistent|reasonable|unique|valid|verified|confirmed|the same|an? integer"
)
_ENDS_CLEANLY = re.compile(rf"(?:[.!。！{FILLER}]|\*\*|```|[^\x00-\x7f\w])[)\"'*]*\Z")
_DANGLING = re.compile(r"(?:[-+=*/^,:({\\]|\\[a-z]+|\.\.\.|…)\Z")
_OPEN_FORMULA = re.compile(rf"\\[(\[]|\$(?:\$|[A-Za-z{FILLER}])")
_SATISFIED = re.compile(r"\b(?:seems|is|looks) (?:complete|correct|right|solid)\b|\bconfident\b")
_LAST_LIST = re.compile(r".*(?: are|values|solutions|roots|pairs|triples)[:* ]*\n", re.DOTALL)
_LINE_END = re.compile(r"\n\s*+(?!=)")
_LEADS_ON = (":", "：", " is", " are")


def unmarked_answer(text: str, problem: str) -> str | None:
    if closing := _CLOSING_TOKEN.search(text[-100:]):
        text = text[: -len(closing[0])]
    text = text.strip()
    if text.isdigit() and len(text) <= MAX_ANSWER_LENGTH:
        return text
    answer, resume = _last_statement(text, problem)
    return answer or _conclusion(text[resume:], problem, whole=resume == 0)


def _last_statement(text: str, problem: str) -> tuple[str | None, int]:
    """The last "the answer is ...". Where it is taken back, None and the place after it."""
    statements = filter(None, (_STATEMENT.match(text, position) for position in answer_words(text)))
    for statement in islice(statements, MAX_FALSE_LEADS):
        position = statement.start()
        clause = re.split(r"[.!?。]\s|\n|\b(?:but|so|therefore)\b", text[max(0, position - 100) : position])[-1]
        window = text[statement.end() : statement.end() + MAX_FORMULA_LENGTH]
        items, length = opening_lines(window)
        line = ", ".join(dict.fromkeys(items))
        answer = labelled_value(line, problem)
        if _UNSURE_BEFORE.search(clause) or is_placeholder(answer):
            continue
        answer = opening_value(answer) or answer
        if _ABOUT_THE_ANSWER.match(answer):
            continue
        stop = SENTENCE_END.search(mask_maths(line))
        end = statement.end() + (stop.end() if stop and len(items) == 1 else length)
        after = text[max(end, len(text) - MAX_FORMULA_LENGTH) :]
        if (stop and stop[0][0] in "?？") or _RETRACTS.search(after) or _GIVES_UP.search(after) or _breaks_off(after):
            return None, end
        return answer, end
    return None, 0


def _breaks_off(text: str) -> bool:
    if not text.strip() or _ENDS_CLEANLY.search(mask_maths(text[-400:])[-8:]):
        return False
    return len(text) > 200 or bool(_GOES_ON.search(text) or re.search(r"\d", text))


def _conclusion(text: str, problem: str, *, whole: bool) -> str | None:
    window = text[-MAX_FORMULA_LENGTH:]
    if len(text) > len(window):
        # Starting inside a formula would turn every pair of dollar signs inside out.
        window = window.partition("\n\n")[2] or window.partition("\n")[2] or window.partition(". ")[2]
    if lead := _LAST_LIST.match(window):
        items, length = opening_lines(window[lead.end() :])
        window = f"{lead[0].rstrip()} {', '.join(items)}{window[lead.end() + length :]}"
    masked = mask_maths(window)
    breaks = [end.end() for end in _LINE_END.finditer(masked) if not masked[: end.start()].rstrip().endswith(_LEADS_ON)]
    edges = sorted([0, *breaks, *(stop.end() for stop in SENTENCE_END.finditer(masked)), len(window)])
    sentences = [sentence for low, high in pairwise(edges) if (sentence := window[low:high].strip())]
    if not sentences or _DANGLING.search(masked.rstrip("* ")) or window.count("```") % 2:
        return None
    if _OPEN_FORMULA.search(mask_maths(sentences[-1])) or sentences[-1].count("{") != sentences[-1].count("}"):
        return None
    is_a_sentence = _CONCLUDING.search(masked) or re.search(r"\b(?:is|are|have)\b|[为是]", masked)
    if whole and len(sentences) == 1 and states_a_value(window) and not is_a_sentence:
        return None if _TENTATIVE.search(masked) or _GIVES_UP.search(masked) else labelled_value(window, problem)
    finished = bool(_ENDS_CLEANLY.search(masked[-8:]))
    for back, sentence in enumerate(reversed(sentences[-1 - _MAX_CLOSING_REMARKS :]), start=1):
        prose = mask_maths(sentence)
        if (
            _GIVES_UP.search(prose)
            or _TENTATIVE.search(prose.replace("Let me know", ""))
            or sentences.count(sentence) > 2
        ):
            return None
        if "let me know" in prose.lower() and not _GOES_ON.search(prose.replace("try another", "")):
            continue
        earlier = sentences[-back - 1] if back < len(sentences) else ""
        if answer := _result_of(sentence, prose, earlier, problem, finished=finished):
            return (
                None
                if _GIVES_UP.search(earlier) or (_RETRACTS.search(prose) and "actually" not in prose.lower())
                else answer
            )
        goes_on = _GOES_ON.search(prose) and not _SATISFIED.search(prose)
        if not finished or goes_on or _RETRACTS.search(prose) or re.search(r"\d", sentence):
            return None
    return None


def _result_of(sentence: str, prose: str, earlier: str, problem: str, *, finished: bool) -> str | None:
    if re.match(r"\W*(?:if|for|when|at)\b", prose, re.IGNORECASE) and not _CONCLUDING.search(prose):
        return None
    if re.match(r"\W*(?:or|或)\b", prose, re.IGNORECASE) or re.fullmatch(r"[\d\s]+|\W*or\W*", earlier):
        return None
    sentence = re.sub(r"^[-*•]\s+", "", sentence)
    bare = not re.search(r"[A-Za-z]{3}|[\u4e00-\u9fff]", prose)
    concluding = bool(_CONCLUDING.search(prose)) or bare or ("=" in sentence and prose.rstrip(".").endswith("**"))
    # Unpunctuated, only "... is 424" or a value on a line of its own is a finished thought.
    if not finished and bare and "=" in sentence and not _CONCLUDING.search(earlier):
        return None
    if "\\boxed" in sentence:  # the box was left empty
        return None
    answer = stated_value(sentence, problem, concluding=concluding and (finished or bare or "=" in sentence))
    if answer and not finished and not sentence.rstrip("* ").endswith(answer.rpartition(" ")[2]):
        return None
    return answer or bold_words(sentence) or _concluding_word(prose)


def _concluding_word(prose: str) -> str | None:
    word = re.fullmatch(r"(?:Therefore|Thus|Hence|So),? the [\w\s\x01]+ is (?:an? )?([A-Za-z]+)\.", prose)
    return word[1] if word and not re.match(r"correct|right|valid|complete|\w+ed$", word[1]) else None
