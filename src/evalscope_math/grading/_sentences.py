"""Sentences, words and asides in prose that has maths in it."""

import re

from ._words import NUMBER_WORDS

FILLER = "\x01"

# No part can run past the next opener of its kind, so unclosed delimiters cost linear time.
_MATHS = re.compile(
    r"\$\$[^$]++\$\$|(?<!\\)\$(?:[^$\n\\]|\\.)++\$(?!\d)|\\\((?:[^\\]|\\[^()])++\\\)|\\\[(?:[^\\]|\\[^\[\]])++\\\]"
    r"|\\begin\{(\w+\*?)\}(?:(?!\\begin\{\1).)+?\\end\{\1\}|\\text\w*\{[^{}]*\}|\\[A-Za-z]+|\\[,;! ]",
    re.DOTALL,
)
_FULL_STOP_INSIDE = re.compile(r"(?<![.t])\.\s*(?:\$\$?|\\[)\]])$")

# The sign comes first and its context after, which lets the search skip to each candidate.
SENTENCE_END = re.compile(
    r"[.?!。！？](?:(?<=[。！？])"
    r"|(?<![ap]\.m\.)(?<!i\.e\.)(?<![MR][rs]\.)(?<!Mrs\.)(?<!sq\.)(?<!\.\.)(?<![\d)]!)\**(?=\s|$))"
)
WORD = re.compile(r"(?<![A-Za-z_^])(?:[A-Za-z]-)?[A-Za-z][A-Za-z']+|\b[aAI](?= [a-z]{2})|[\u4e00-\u9fff]+")
VALUE_SIGN = re.compile(rf"[\d{FILLER}π√∞½⅓⅔¼¾]|\b(?:{'|'.join(NUMBER_WORDS)})\b(?<!one)|^\(?[A-E]\)?$")
DOUBT = re.compile(r"\b(?:or|wrong|incorrect|impossible|contradict\w+|(?:could|might) (?:also )?be)\b")
_ASIDE = re.compile(
    r",?(?<!for)(?<! in)(?<! of)(?<! at)\s\(?(?:which|because|since|as (?:required|shown|expected|desired|claimed|we)"
    r"|i\.e\.|that is|achieved|attained|obtained|occurring|corresponding|I hope)\b"
    r"|,\s(?:as|so|giving|not|verified|confirmed|I (?:believe|think)|and (?:this|it|that|we))\b"
    r"|\s\((?:see|from|by|using|after|the|in|not|for example|namely|e\.g)\b"
    r"|\s[—–]\s(?=[A-Za-z]{2})|—(?=[A-Za-z]{2})|[，,（(](?:即|因为|其中|此时|这)",
)
_BULLET = re.compile(r"\s*(?:[-*•]|\d{1,2}[.)])\s+")
_ALTERNATIVE = re.compile(r"\s*\(?(?:or\b|或)", re.IGNORECASE)
_LINE = re.compile(r"\S[^\n]*")


def mask_maths(text: str) -> str:
    """The text with its delimited maths blanked out at the same length, so that only prose is searched."""

    def blank(maths: re.Match[str]) -> str:
        return FILLER * (len(maths[0]) - 1) + ("." if _FULL_STOP_INSIDE.search(maths[0][-12:]) else FILLER)

    return _MATHS.sub(blank, text) if "\\" in text or "$" in text else text


def opening_lines(text: str) -> tuple[list[str], int]:
    """The first line, or each item where the text opens with a list, and where that ends.

    A list is bulleted lines, or lines that hold nothing but a value. A line that starts with "or" joins the last.
    """
    masked = mask_maths(text)
    items: list[str] = []
    end, bulleted, bare = 0, False, False
    for line in _LINE.finditer(masked):
        bullet = _BULLET.match(line[0])
        content = text[line.start() + (bullet.end() if bullet else 0) : line.end()].strip()
        is_bare = not WORD.search(line[0]) and bool(VALUE_SIGN.search(line[0])) and not line[0].startswith("=")
        if not items:
            items, bulleted, bare = [content], bool(bullet), is_bare
        elif _ALTERNATIVE.match(line[0]) or items[-1].endswith(" or") or line[0].startswith("="):
            items[-1] += f" {content}"
        elif bool(bullet) if bulleted else bare and is_bare and _are_alike(items[-1], content):
            items.append(content)
        else:
            break
        end = line.end()
    return items, end


def _are_alike(item: str, following: str) -> bool:
    """An equation after a plain value is a check of it, not a second answer."""
    return not item.endswith(".") and ("=" in item) == ("=" in following)


def without_aside(sentence: str) -> str:
    """The sentence up to a "which" or "because" that follows its value, unless that clause casts doubt on it."""
    masked = mask_maths(sentence)
    for aside in _ASIDE.finditer(masked):
        before = masked[: aside.start()]
        concluded = VALUE_SIGN.search(before) or len(before.split()) <= 2
        if concluded and before.strip(", ").lower() not in ("so", "thus", "therefore", "hence"):
            return sentence if DOUBT.search(masked, aside.end()) else sentence[: aside.start()]
    return sentence


def tidy(answer: str) -> str:
    """Without a closing full stop, or a delimiter whose opening half came before the label."""
    answer = answer.strip(" \t\r\n`。")
    if not answer.endswith(("..", ".m.")):
        answer = answer.removesuffix(".")
    if answer.count("**") == 1 and "**" in (answer[:2], answer[-2:]):
        answer = answer.replace("**", "").removesuffix(".")
    for opener, closer in (("$$", "$$"), (r"\[", r"\]"), (r"\(", r"\)")):
        if opener not in (rest := answer.removesuffix(closer)):
            answer = rest.rstrip()
    return (answer.removesuffix("}") if answer.count("}") > answer.count("{") else answer).strip()
