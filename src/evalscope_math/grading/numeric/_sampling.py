"""Decide whether two formulas are the same function by evaluating both at fixed points."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from decimal import Context, Decimal
from fractions import Fraction
from typing import TypeVar

from ..limits import Budget, PastLimitError
from ._evaluation import FIRST_PRECISION, Evaluator, NoCaseError, PrecisionError, UndefinedError, Value
from ._formula import Formula, Term, letters, within
from ._points import Point, fixed_point, points

T = TypeVar("T")
_PARSE_COST = 40  # of one slot
_MAX_CONSTANT_BITS = 256
_ENOUGH_POINTS = 4  # after these, a point that needs thousands of bits is passed over

# ANTLR's tables and mpmath's caches of constants are not thread-safe.
_lock = threading.RLock()


def _unlock_in_child() -> None:
    global _lock
    _lock = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unlock_in_child)


def _decimal(value: Value, digits: int) -> Decimal:
    """A real mpmath number, rounded. Its own printing fails on thousands of digits."""
    size = Fraction(abs(value).man) * Fraction(2) ** value.exp
    context = Context(prec=digits)
    return context.normalize(context.divide(size.numerator if value > 0 else -size.numerator, size.denominator))


class Sampler:
    """The formulas of one comparison. Each shape is charged for once, whether or not a cache holds its parse."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._shapes: set[str] = set()

    def equal(self, answer: Term, gold: Term) -> bool:
        has_bars = any(isinstance(part, Formula) and part.shape == "|#|" for part in (*within(answer), *within(gold)))

        def agree(at: Evaluator) -> bool | None:
            expected = at.value(gold)
            try:
                given = at.value(answer)
            except NoCaseError:
                return False
            if at.close(given, expected):
                return True
            # √x·√y and √(xy) differ only where a part is not real. But ln|x| has its bars to be real where ln x is not.
            is_excused = at.left_the_reals and not (has_bars and bool(given.imag) != bool(expected.imag))
            return None if is_excused else False

        with _lock:
            agreed = 0
            for same in self._sample((answer, gold), agree):
                if same is False:
                    return False
                agreed += bool(same)
            return agreed >= (2 if letters(answer, gold) else 1)

    def proportional(self, first: Term, second: Term, *, positively: bool) -> bool:
        ratios: list[Value] = []

        def is_same_ratio(at: Evaluator) -> bool:
            top, bottom = at.value(first), at.value(second)
            if not top or not bottom:
                return not top and not bottom
            ratios.append(at.multiply(top, 1 / bottom))
            return at.close(ratios[0], ratios[-1])

        with _lock:
            if not all(self._sample((first, second), is_same_ratio)) or len(ratios) < 2:
                return False
            return not positively or (not ratios[0].imag and ratios[0] > 0)

    def real_value(self, term: Term) -> Fraction | None:
        """A real constant as a fraction: exact, or else right to 70 digits."""

        def as_fraction(at: Evaluator) -> Fraction | None:
            value = at.value(term)
            if type(value) is Fraction or value.imag:
                return None if value.imag else value
            digits = _decimal(value, 70)
            # An irrational must not look like a finite decimal; √4 may.
            return Fraction(digits) * (1 if len(digits.as_tuple().digits) < 60 else 1 + Fraction(1, 10**70 + 1))

        with _lock:
            return None if letters(term) else next(self._sample((term,), as_fraction), None)

    def rough_value(self, term: Term, index: int) -> Fraction | None:
        def as_fraction(at: Evaluator) -> Fraction:
            value = at.value(term)
            return value if type(value) is Fraction else Fraction(_decimal(value.real + 3 * value.imag, 30))

        with _lock:
            return next(self._sample((term,), as_fraction, [fixed_point(letters(term), index)]), None)

    def _constants(self, terms: Iterable[Term]) -> Iterator[Fraction]:
        """The numbers in the formulas, and the values of their largest constant parts, such as 10^6."""
        for term in terms:
            if isinstance(term, Fraction):
                yield term
            elif isinstance(term, Formula) and letters(term):
                yield from self._constants(term.slots)
            elif isinstance(term, Formula) and term.shape not in ("and", "or", "not"):
                with suppress(PastLimitError):
                    if value := self.real_value(term):
                        yield value.limit_denominator(10**12)

    def _sample(
        self, terms: tuple[Term, ...], judge: Callable[[Evaluator], T], chosen: list[Point] | None = None
    ) -> Iterator[T]:
        """What `judge` says at each point where the formulas have a value."""
        shapes = {part.shape for term in terms for part in within(term) if isinstance(part, Formula)}
        self._budget.spend(_PARSE_COST * sum(shape.count("#") for shape in shapes - self._shapes))
        self._shapes |= shapes
        constants = (value for value in self._constants(terms) if value.numerator.bit_length() <= _MAX_CONSTANT_BITS)
        too_large, judged = False, 0
        for point in chosen or points(terms, constants):
            precision = FIRST_PRECISION
            while True:
                try:
                    yield judge(Evaluator(point, precision, self._budget))
                    judged += 1
                except PrecisionError:
                    if judged >= _ENOUGH_POINTS and precision > FIRST_PRECISION:
                        break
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
