"""What the problem's own text says about an answer. Each fact is worked out only when a verdict depends on it."""

import re
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import dropwhile, groupby, takewhile

from .limits import MAX_PROBLEM_LENGTH, PastLimitError
from .notation import RELATIONS, Token, Tokens, Type, split, texts, tokenise, trimmed, words
from .numeric import outline, read_formula

_WORK_OUT = words.listed(
    "what which simplify compute evaluate calculate find determine expand multiply solve factor factorize factorise "
    "reduce write rewrite express convert rationalize rationalise 化简 计算 求"
)
_BEFORE_A_FORMULA = words.listed(
    "is the value values of exact following expression fraction number numbers product sum inequality equation "
    "polynomial denominator completely fully and for out all real such that satisfying satisfy"
)
_WORD = re.compile(r"(?<![\\a-z])[a-z]+")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_FACTOR = re.compile(
    r"(?:^|[.,?$]\s+|and |then |ly )factor(?:i[sz]e)?\b|factored form"
    r"|factori[sz]ation|as (?:a|the) product|因式|на множители",
    re.I,
)
_ORDER = re.compile(
    r"(?:least|smallest|lowest|greatest|largest|highest) to (?:the )?(?:least|smallest|lowest|greatest|largest|highest)"
    r"|(?:increasing|decreasing|ascending|descending|that|this) order"
    r"|(?:least|smallest|greatest|largest) first|(?:^|\. )(?:order|arrange|sort|rank) "
    r"|从小到大|从大到小",
    re.IGNORECASE,
)


class Question:
    """A problem's text. It is false where there is none."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __bool__(self) -> bool:
        return bool(self.text)

    @cached_property
    def _tokens(self) -> Tokens:
        return tokenise(self.text)

    @cached_property
    def _lower(self) -> str:
        return self.text.lower()

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(map(stem, _WORD.findall(self._lower)))

    def uses(self, word: str) -> bool:
        """Whether the problem has this word, in the singular or the plural."""
        if not word.isascii():  # Chinese has no spaces, and Russian has endings
            return word[-2:] in self.text or word[:3] in self._lower
        return all(stem(part) in self._words for part in word.split("-") if not part.isdigit())

    def has_variable(self, letter: str) -> bool:
        return f"${letter}$" in self.text

    def adds(self, tokens: Tokens, vocabulary: frozenset[str]) -> bool:
        """Whether the tokens hold such a word of the model's own. One from the problem only says what was asked."""
        return any(token.text in vocabulary and not self.uses(token.text) for token in tokens)

    def gives(self, tokens: Tokens) -> bool:
        """Whether all their numbers are the problem's."""
        return all(token.text in self._numbers for token in tokens if token.type is Type.NUMBER)

    @cached_property
    def _request(self) -> Tokens:
        """What follows the last "find", "what" or "how"."""
        verbs = [place for place, token in enumerate(self._tokens) if token.text in _WORK_OUT or token.text == "how"]
        return self._tokens[verbs[-1] + 1 :] if verbs else ()

    @cached_property
    def asked_words(self) -> frozenset[str]:
        return frozenset(stem(token.text) for token in self._request if token.type is Type.WORD)

    def asks_about(self, said: Iterable[str]) -> bool:
        return any(len(word) > 3 and stem(word) in self.asked_words for word in said)

    def asks_only_for(self, name: Tokens, others: list[Tokens]) -> bool:
        """Whether the problem ends by asking for this name, as in "What is $a + b$?", and for none of the others."""
        request = texts(trimmed(tuple(token for token in self._request if token.text != "?")))
        from_formula = dropwhile(_BEFORE_A_FORMULA.__contains__, request)
        target = tuple(takewhile(lambda text: text not in words.CONDITIONS, from_formula))
        is_asked, *are_asked = (texts(part) == target or self.asks_about(texts(part)) for part in (name, *others))
        return is_asked and not any(are_asked)

    @cached_property
    def letters(self) -> frozenset[str]:
        return frozenset(token.text for token in self._tokens if token.type is Type.LETTER)

    @cached_property
    def _numbers(self) -> frozenset[str]:
        return frozenset(_NUMBER.findall(self.text))

    @property
    def asks_to_factor(self) -> bool:
        return bool(_FACTOR.search(self.text))

    @property
    def asks_for_order(self) -> bool:
        return bool(_ORDER.search(self.text))

    @property
    def asks_for_falling_order(self) -> bool:
        falling = ("greatest to", "largest to", "highest to", "largest first", "decreasing", "descending", "从大到小")
        return any(phrase in self._lower for phrase in falling)

    @property
    def asks_for_ratio(self) -> bool:
        return self.uses("ratio") or "比" in self.text

    @property
    def names_angle_unit(self) -> bool:
        return any(word in self._lower for word in ("degree", "radian", "弧度", "度数"))

    @property
    def mentions_logarithms(self) -> bool:
        """Or powers of ten. A logarithm that arises otherwise, as from an integral, is a natural one."""
        return "log" in self._lower or self.shows(tokenise("10^"))

    def names_modulus(self, modulus: Tokens) -> bool:
        """Whether "mod" or "divided by" stands before this number."""
        spelled, wanted = " ".join(text for text in texts(self._tokens) if text not in "{}()"), " ".join(texts(modulus))
        return any(f"{lead} {wanted} " in f"{spelled} " for lead in ("mod", "divided by", "division by", "除以"))

    def shows(self, tokens: Tokens) -> bool:
        """Whether these tokens stand in a row in the problem."""
        return f" {' '.join(texts(tokens))} " in f" {' '.join(texts(self._tokens))} "

    def asks_for(self, tokens: Tokens) -> bool:
        """Whether the expression stands alone in the problem, as in "Find $x^2+y^2$"."""
        return _outline(tokens) in (_outline(formula) for _, formula in self._formulas())

    def is_repeated_by(self, answer: Tokens, gold: Tokens) -> bool:
        """Whether the problem asks to work out the answer's very expression, and the gold is written another way."""
        if not all(digit in self.text for token in answer if token.text.isdigit() for digit in token.text):
            return False
        if (spelling := _outline(answer)) == _outline(gold):
            return False
        return any(is_task and _outline(formula) == spelling for is_task, formula in self._formulas())

    def _formulas(self) -> Iterator[tuple[bool, Tokens]]:
        """Each stretch of mathematics, and whether the words before it ask to work it out."""
        is_task = True  # a problem may be a formula and nothing else
        for is_prose, group in groupby(self._tokens, _is_prose):
            stretch = tuple(group)
            if is_prose:
                lead = [text for text in texts(stretch) if text not in _BEFORE_A_FORMULA]
                is_task = lead[-1] in _WORK_OUT if lead else is_task
            elif (formula := trimmed(stretch)) and not (len(formula) == 1 and formula[0].type is Type.LETTER):
                formula = formula[:-1] if formula[-1].text == "=" else formula
                for part in split(formula, (",", ":")):
                    yield is_task, part


def _is_prose(token: Token) -> bool:
    return (token.type is Type.WORD and token.text != "mod") or token.text in (".", "?", ";")


def _outline(tokens: Tokens) -> Hashable:
    """What the spellings of one expression, equation or inequality share, in whatever order they are written."""
    with suppress(PastLimitError):  # an odd problem must not cost the response its verdict
        sides = [read_formula(side) for side in split(tokens, RELATIONS)]
        if None not in sides:
            return frozenset(outline(side) for side in sides if side is not None)
    return texts(tokens)


def stem(word: str) -> str:
    """What a noun's singular and plural share."""
    return word.removesuffix("s").removesuffix("e").removesuffix("i").removesuffix("y") if len(word) > 3 else word


@lru_cache(maxsize=256)
def _question(text: str) -> Question:
    return Question(text)


def question_of(problem: str | None) -> Question:
    # The task stands at the end of a long problem.
    return _question(problem[-MAX_PROBLEM_LENGTH:] if isinstance(problem, str) else "")
