"""A problem's text: as it is asked, and as it is identified."""

import hashlib
import re
import unicodedata
from functools import lru_cache

from ...grading import restore_backslashes

_LONGEST_INSTRUCTION = 400
_EMPTY_BOX = r"\\+boxed(?:\s*\{+\s*(?:\.\.\.|<?(?:your |final )*answer(?: here)?>?)?\s*\}+|(?![\s{]*[^\s.$]))"
_STEP_BY_STEP = r"step[- ]by[- ]step|逐步|一步一?步"
_ASKS_FOR_METHOD = re.compile(
    rf"{_STEP_BY_STEP}|(?:answer|result|response|solution|答案).*{_EMPTY_BOX}|{_EMPTY_BOX}.*answer", re.IGNORECASE
)
# A sentence with any other word, such as "simplest" or "degrees", may bear on the answer, and stays.
_INSTRUCTION_WORDS = """
    a about above always an and answer answers approach as at be before box boxed by carefully clearly command conclude
    detailed do don e enclose enclosed end ensure explain final finally first following for forget form format g give
    giving i in include inside into is it its latex let lets like make math me must need not notation now of only out
    output place placed please present problem provide put putting question reason reasoning remember response result
    return s should show showing solution solve state step steps sure t tag tags that the then think thinking this
    through to us use using we with within work wrap wrapped write written you your
""".split()
_INSTRUCTION = re.compile(
    rf"(?:{_EMPTY_BOX}|(?:{'|'.join(_INSTRUCTION_WORDS)})(?![a-z])|\\[()]|[-\s.,:;!'’\"`*$()，。：！]"
    r"|[请让我们你的一逐步地进行通过来推理思考解答问题并且然后将把最终案结果放写置在于入到用中里内])++",
    re.IGNORECASE,
)
_SENTENCE_START = re.compile(
    r"(?:(?<=[.?!。？！]\s)|(?<=\n)|(?<=[。？！]))[*(]*[^\W\d]|(?<![A-Za-z\\])[*(]*[A-Z](?=[a-z])|请"
)
_SENTENCE_END = re.compile(r"(?<!\.\.)[.!。！](?:\s|$)")


@lru_cache(maxsize=4096)
def clean_text(text: str) -> str:
    """The problem alone: line ends and swallowed backslashes mended, and without an instruction of the data's own."""
    text = restore_backslashes(text.replace("\r\n", "\n"))
    return _without_instruction(text.strip())


def _without_instruction(text: str) -> str:
    """Drop the closing sentences that only say to reason in steps or to box the answer: the template says that."""
    ending = max(1, len(text) - _LONGEST_INSTRUCTION)
    if "boxed" not in text[ending:] and not re.search(_STEP_BY_STEP, text[ending:].lower()):
        return text
    for start in _SENTENCE_START.finditer(text, ending):
        rest = text[start.start() :]
        if _INSTRUCTION.fullmatch(rest) and _ASKS_FOR_METHOD.search(_SENTENCE_END.split(rest)[0]):
            return text[: start.start()].rstrip()
    return text


@lru_cache(maxsize=4096)
def text_id(text: str) -> str:
    return hashlib.sha256(bare_text(text).encode(errors="replace")).hexdigest()[:12]


def bare_text(text: str) -> str:
    """Text as it is matched: without spaces, and with accents composed."""
    return unicodedata.normalize("NFC", "".join(text.split()))
