"""Decide whether two expressions are the same function by evaluating both at fixed points."""

import math
import os
import re
import threading
import zlib
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import TypeVar

from ._brackets import nesting_depth
from ._evaluation import CONSTANTS, FIRST_PRECISION, Evaluator, PrecisionError, UndefinedError, Value
from ._parser import Expression, parse
from .limits import Budget, PastLimitError

T = TypeVar("T")
Point = dict[str, Fraction]

_SMOOTH_POINTS = 4
_PIECEWISE_POINTS = 24
_PIECEWISE = re.compile(r"\||\\(?:abs|sqrt|max|min|arc|l[no])|\^\{[^}]*(?:/|\\frac)|\^\{-")
_STEPPED = re.compile(r"floor|ceil|\\(?:mod|gcd|lcm)")
_COUNTING = re.compile(r"!|\\(?:binom|sum|prod)")
_FUNCTION = re.compile(r"\\(?!frac|binom|sqrt ?\{)[a-z]")
_INTEGER_LETTERS = frozenset("jklmnpqKMN")
# Floors such as ⌊n/100⌋ change where n is a multiple of something, and this is a multiple of nearly everything.
_ROUND_NUMBER = math.lcm(*range(1, 30), 1000, 1024)
_PARSE_COST = 150

# ANTLR's tables and mpmath's caches of constants are not thread-safe.
_lock = threading.RLock()


def _unlock_in_child() -> None:
    global _lock
    _lock = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unlock_in_child)


class Sampler:
    """The expressions of one comparison. Each is charged for once, whether or not a cache holds it."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._parsed: dict[str, Expression] = {}

    def equal(self, first: str, second: str) -> bool:
        with _lock:
            pair = self._parse(first), self._parse(second)
            agreed = 0
            for same, left_the_reals in self._sample(pair, lambda at, a, b: (at.close(a, b), at.left_the_reals)):
                # √x·√y and √(xy) differ only where neither is real.
                if not same and not left_the_reals:
                    return False
                agreed += same
            return agreed >= (2 if _variables(pair) else 1)

    def proportional(self, first: str, second: str, *, positively: bool) -> bool:
        with _lock:
            pair = self._parse(first), self._parse(second)
            ratios: list[Value] = []

            def is_same_ratio(at: Evaluator, top: Value, bottom: Value) -> bool:
                if not top or not bottom:
                    return not top and not bottom
                ratios.append(at.multiply(top, 1 / bottom))
                return at.close(ratios[0], ratios[-1])

            if not all(self._sample(pair, is_same_ratio)) or len(ratios) < 2:
                return False
            return not positively or (not ratios[0].imag and ratios[0] > 0)

    def real_value(self, text: str) -> Fraction | None:
        """A real constant as a fraction: exact, or else right to 70 digits."""

        def as_fraction(_: Evaluator, value: Value) -> Fraction | None:
            if type(value) is Fraction or value.imag:
                return None if value.imag else value
            digits = Fraction(value.context.nstr(value, 70))
            # An irrational must not look like a finite decimal; √4 may.
            return digits if len(value.context.nstr(value, 70)) < 60 else digits * (1 + Fraction(1, 10**70 + 1))

        with _lock:
            expressions = (self._parse(text),)
            return None if _variables(expressions) else next(self._sample(expressions, as_fraction), None)

    def rough_value(self, text: str) -> Fraction | None:
        with _lock:
            expression = self._parse(text)
            point = {name: Fraction(zlib.crc32(name.encode()) % 23 + 7) for name in _variables((expression,))}
            try:
                value = Evaluator(point, FIRST_PRECISION, self._budget).value(expression)
            except (UndefinedError, PrecisionError):
                return None
            return value if type(value) is Fraction else Fraction(value.context.nstr(value.real + 3 * value.imag, 20))

    def _parse(self, text: str) -> Expression:
        if text not in self._parsed:
            # The parser looks ahead over a function's whole argument, so functions within functions cost most.
            depth = nesting_depth(text) + text.count(r"\sum") + text.count(r"\prod")
            nested = len(_FUNCTION.findall(text)) * depth**2
            self._budget.spend(_PARSE_COST + 30 * len(text) + 500 * nested)
            self._parsed[text] = parse(text)
        return self._parsed[text]

    def _sample(self, expressions: tuple[Expression, ...], judge: Callable[..., T]) -> Iterator[T]:
        """`judge(evaluator, *values)` at each point where all the expressions have a value."""
        too_large = judged = False
        for point in _points(expressions):
            precision = FIRST_PRECISION
            while precision:
                evaluator = Evaluator(point, precision, self._budget)
                try:
                    yield judge(evaluator, *map(evaluator.value, expressions))
                    judged = True
                except PrecisionError:
                    precision *= 4
                    continue
                except UndefinedError:
                    pass
                except PastLimitError:
                    if self._budget.left < 0:
                        raise
                    too_large = True
                break
        if too_large and not judged:
            raise PastLimitError


def _variables(expressions: tuple[Expression, ...]) -> set[str]:
    return {slot for expression in expressions for slot in expression.slots if isinstance(slot, str)} - CONSTANTS


def _points(expressions: tuple[Expression, ...]) -> Iterator[Point]:
    """A polynomial needs a few points. Absolute values and floors need many, of both signs and all sizes."""
    names = sorted(_variables(expressions))
    if not names:
        yield {}
        return
    shapes = " ".join(expression.shape for expression in expressions)
    stepped, counting = bool(_STEPPED.search(shapes)), bool(_COUNTING.search(shapes))
    in_exponent = _in_exponents(expressions)
    count = _PIECEWISE_POINTS if stepped or counting or in_exponent or _PIECEWISE.search(shapes) else _SMOOTH_POINTS
    for index in range(count + (7 if stepped else 0)):
        point = {}
        for order, name in enumerate(names):
            draw = zlib.crc32(zlib.crc32(f"{name} {index}".encode()).to_bytes(4) * 3) * 2654435761 % 2**32 >> 4
            is_integer = name[0] in _INTEGER_LETTERS and (stepped or counting or name in in_exponent)
            if index >= count:
                point[name] = Fraction(_ROUND_NUMBER * (order + 1) + index - count - 3)
            elif is_integer or ((counting or name in in_exponent) and index % 2):
                point[name] = Fraction(index + 1 if order == 0 else draw % _PIECEWISE_POINTS + 1)
            else:
                size = Fraction(draw % 9973 + 101, 10_007) * (3, 1, 10, 200, 3, 30)[index % 6]
                point[name] = -size if index > 1 and draw >> 20 & 1 else size
        yield point


def _in_exponents(expressions: tuple[Expression, ...]) -> set[str]:
    found: set[str] = set()
    for expression in expressions:
        for power in re.finditer(r"\^\{((?:[^{}]|\{[^{}]*\})*)", expression.shape):
            start = expression.shape.count("#", 0, power.start())
            found.update(
                slot for slot in expression.slots[start : start + power[1].count("#")] if isinstance(slot, str)
            )
    return found - CONSTANTS
