"""What a mark holds: a value, which is the answer as it stands, or working, whose conclusion is."""

import re

from .._question import Question
from ..limits import MAX_FORMULA_LENGTH
from ..notation import Tokens, Type, find, outermost, texts, tokenise, trimmed, words
from ._conclusion import conclusion
from ._found import Found, as_written
from ._lines import ending_of
from ._sentences import sentences
from ._stance import withdraws
from ._steps import are_steps, items_of
from ._values import Passage

# Most marks have no word, arrow or equality, and need no tokens here.
_MAY_BE_WORKING = re.compile(r"(?<![\\A-Za-z])[A-Za-z]{2}|[^\x00-\x7f]|=|arrow|implies|therefore")
_LINKS_STEPS = words.CONCLUDING | {"which", "."}
_EXPLAINS = frozenset(("since", "because", "check", "total", "sum"))
_GOES_ON = words.CONCLUDING | words.HEDGES | {"or"}


def read_mark(content: str, question: Question, *, is_box: bool = False) -> Found:
    """Where working has no conclusion the answer is all of it, which no kind can read."""
    if not _MAY_BE_WORKING.search(content) and (is_box or content.isdigit()):
        return Found(content)
    ending = ending_of(content, MAX_FORMULA_LENGTH)
    tokens = tokenise(ending)
    is_sentence = not is_box and any(token.type is Type.WORD for token in tokens)
    if (is_sentence or is_working(tokens, question)) and not _is_worded_answer(tokens):
        found = conclusion(Passage(ending, tokens, question, is_box, is_labelled=not is_box))
        if found:
            return found._replace(whole=content)
    is_plain = is_box or ending != content or not trimmed(tokens)
    return Found(content if is_plain else as_written(content, trimmed(tokens)))


def read_line(line: str, question: Question) -> Found:
    """The answer after a label or "the answer is". Where the line opens with it, later sentences only explain."""
    tokens = tokenise(line[:MAX_FORMULA_LENGTH]) if "." in line or "。" in line else ()
    if tokens and len(said := sentences(tokens)) > 1 and not _is_worded_answer(tokens):
        opens_with_it = said[0][0].type is not Type.WORD or len(said[0]) < 4 or "answer" in texts(said[0])
        if opens_with_it and not withdraws(said[1]) and said[1][0].text not in _GOES_ON:
            line = as_written(line, said[0])
    return read_mark(line, question)


def is_working(tokens: Tokens, question: Question) -> bool:
    """Whether there are sentences, or steps that follow from each other."""
    said = [token.text for token in tokens if token.type is Type.WORD]
    if not said and {"⇒", "="}.isdisjoint(texts(tokens)):
        return False
    tokens = trimmed(tokens)
    outer = [tokens[place].text for place in outermost(tokens)]
    if not _LINKS_STEPS.isdisjoint(outer) or not _EXPLAINS.isdisjoint(said) or ("→" in outer and outer.count("=") > 1):
        return True
    condition = next((place for place, text in enumerate(outer) if place and text in words.CONDITIONS), len(outer))
    has_verb = not (words.COPULAS | words.COUNTING).isdisjoint(outer[:condition])
    opens_with_words = outer[0] in words.PREMISES or (len(said) > 1 and texts(tokens[:2]) == tuple(said[:2]))
    return has_verb or opens_with_words or are_steps(items_of(tokens), question, on_lines="\\\\" in outer)


def _is_worded_answer(tokens: Tokens) -> bool:
    """Yes, no, an option's letter, or cases: all the words are for that kind to read."""
    opening = "".join(texts(tokens[:3])).removeprefix("(")
    is_option = opening[:1] in "ABCDE" and opening[1:2] in (")", ".")
    return is_option or tokens[0].text in ("yes", "no") or bool(find(tokens, (r"\begin{cases}", "otherwise")))
