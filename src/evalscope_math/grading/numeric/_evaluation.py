"""The value of an expression at one point: exact while it can be, and sized up before it is computed."""

import math
import zlib
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, reduce
from typing import Any

import mpmath

from .._verdict import UnreadableError
from ..limits import MAX_BITS, MAX_PRECISION, Budget, PastLimitError
from ._formula import CALL, CASES, NEGATIVE, SERIES, SUM, Formula, Term, holds
from ._parser import parse

Value = Any
"""A Fraction, or an mpmath real or complex number."""

FIRST_PRECISION = 512
_MAX_ROOT = 6
_ANALYTIC = frozenset("sin cos tan cot sec csc asin acos atan acot asec acsc sinh cosh tanh".split())
_QUOTIENTS = {"tan": ("sin", "cos"), "cot": ("cos", "sin"), "sec": (None, "cos"), "csc": (None, "sin")}


class UndefinedError(Exception):
    """The expression has no value at this point."""


class NoCaseError(UndefinedError):
    """No case of a piecewise formula covers this point."""


class PrecisionError(Exception):
    """Values of such different sizes need more bits before a difference between them would show."""


@cache
def _context(precision: int) -> Any:
    context = mpmath.MPContext()  # our own, so that mpmath's global precision is left alone
    context.prec = precision
    return context


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


class Evaluator:
    """Evaluates at one point and precision.

    Two inexact values are equal when they agree to half the working bits. That is sound while every
    magnitude met lies within 2^±span, where precision = 256 + 4 span; past that, PrecisionError asks for more.
    """

    def __init__(self, point: Mapping[str, Fraction], precision: int, budget: Budget) -> None:
        self.left_the_reals = False
        self._point = dict(point)
        self._precision = precision
        self._mp = _context(precision)
        self._budget = budget
        self._inexact_cost = 5 * (precision // FIRST_PRECISION)

    def value(self, term: Term) -> Value:
        try:
            return self._value(term)
        except (ZeroDivisionError, ValueError) as error:
            raise UndefinedError from error

    def close(self, first: Value, second: Value) -> bool:
        return bool(self.add(first, -second) == 0)

    def add(self, first: Value, second: Value) -> Value:
        if type(first) is type(second) is Fraction:
            return self._exact(first, second, Fraction.__add__)
        first, second = self._inexact(first), self._inexact(second)
        return self._settle(first + second, max(self._mp.mag(first), self._mp.mag(second)))

    def multiply(self, first: Value, second: Value) -> Value:
        if type(first) is type(second) is Fraction:
            return self._exact(first, second, Fraction.__mul__)
        return self._settle(self._inexact(first) * self._inexact(second))

    def _exact(
        self, first: Fraction, second: Fraction, operation: Callable[[Fraction, Fraction], Fraction]
    ) -> Fraction:
        size = _bits(first) + _bits(second)
        self._afford(size // 2)
        return operation(first, second)

    def _afford(self, bits: int | Fraction) -> None:
        if bits > MAX_BITS:
            raise PastLimitError
        self._budget.spend(2 + int(bits) ** 2 // 1_000_000)

    def _inexact(self, value: Value) -> Value:
        if type(value) is not Fraction:
            return value
        self._need(_bits(value))
        self._budget.spend(self._inexact_cost)
        return self._mp.mpf(value.numerator) / value.denominator

    def _need(self, span: float | Fraction) -> None:
        if 256 + 4 * span > self._precision:
            raise PrecisionError if 256 + 4 * span <= MAX_PRECISION else PastLimitError

    def _settle(self, value: Value, scale: int | None = None) -> Value:
        """Drop what is rounding noise beside 2^scale, so that sin(π) is 0 and i^2 is real."""
        self._budget.spend(self._inexact_cost)
        mp = self._mp
        if not mp.isfinite(value):
            raise UndefinedError
        if not value:
            return Fraction(0)
        noise = max(mp.mag(value), mp.mag(value) if scale is None else scale) - self._precision // 2
        real, imaginary = (part if part and mp.mag(part) > noise else 0 for part in (value.real, value.imag))
        if not real and not imaginary:
            return Fraction(0)
        value = mp.mpc(real, imaginary) if imaginary else real
        self._need(abs(mp.mag(value)))
        return value

    def _value(self, term: Term) -> Value:
        self._budget.spend(1)
        if not isinstance(term, Formula):
            return self._named(term) if isinstance(term, str) else term
        if term.shape in SERIES:
            return self._series(term)
        if term.shape == CASES:
            return self._case(term.slots)
        if term.shape == CALL:
            return self._unknown_function(str(term.slots[0]), term.slots[1:])
        values = [self._value(slot) for slot in term.slots]
        if term.shape == SUM:
            return reduce(self.add, values)
        if term.shape == NEGATIVE:
            return -values[0]
        if term.shape == "#/#":  # the commonest shape by far, and not worth a parse
            return self.multiply(values[0], 1 / values[1])
        return self._node(parse(term.shape), values)

    def _node(self, node: Any, slots: list[Value]) -> Value:
        """The value of a SymPy tree whose symbols are named after the index of their slot."""
        if node.is_Symbol:
            return slots[int(node.name[1:])]
        if node.is_Rational:
            return Fraction(node.p, node.q)
        name = type(node).__name__
        arguments = [self._node(argument, slots) for argument in node.args]
        match name:
            case "Mul":
                return reduce(self.multiply, arguments)
            case "Pow":
                return self._power(*arguments)
            case "Exp1":
                return +self._mp.e
            case "exp":
                return self._power(+self._mp.e, arguments[0])
            case "log":
                return reduce(lambda top, base: self.multiply(top, 1 / base), map(self._log, arguments))
            case "Abs":
                return abs(arguments[0])
            case "Max" | "Min":
                return (max if name == "Max" else min)(arguments, key=lambda value: self._inexact(self._real(value)))
            case "floor":
                return self._floor(arguments[0])
            case "ceiling":
                return -self._floor(-arguments[0])
        return self._analytic(name, arguments[0]) if name in _ANALYTIC else self._counting(name, arguments)

    def _named(self, name: str) -> Value:
        if name in self._point:
            return self._point[name]
        if name == "∞":
            raise UndefinedError
        mp = self._mp
        return mp.j if name == "i" else +mp.e if name == "e" else +mp.pi if name == "π" else mp.pi / 180

    def _unknown_function(self, name: str, arguments: tuple[Term, ...]) -> Value:
        """A function that is neither even, odd nor linear, and another for each name."""
        seed = Fraction(zlib.crc32(name.encode(errors="replace")) % 997 + 2, 101)
        value: Value = seed
        for argument in arguments:
            shifted = self.add(self._value(argument), seed)
            value = self.add(self.multiply(value, shifted), self.multiply(shifted, self.multiply(shifted, shifted)))
        return value

    def _case(self, slots: tuple[Term, ...]) -> Value:
        def compare(left: Term, right: Term) -> int:
            difference = self._real(self.add(self._value(left), -self._value(right)))
            return int(difference > 0) - int(difference < 0)

        for test, value in zip(slots[::2], slots[1::2], strict=True):
            if holds(test, compare):
                return self._value(value)
        raise NoCaseError

    def _real(self, value: Value) -> Value:
        if value.imag:
            raise UndefinedError
        return value

    def _floor(self, value: Value) -> Fraction:
        if type(value) is Fraction:
            return Fraction(math.floor(value))
        nearest = Fraction(int(self._mp.nint(self._real(value))))
        return nearest if self.close(value, nearest) else Fraction(int(self._mp.floor(value)))

    def _integer(self, value: Value) -> int:
        whole = self._floor(value)
        if not self.close(value, whole):
            raise UndefinedError
        return whole.numerator

    def _power(self, base: Value, exponent: Value) -> Value:
        is_rational = type(exponent) is Fraction
        if type(base) is Fraction and is_rational and exponent.denominator == 1:
            if base in (0, 1, -1):
                return base ** (exponent.numerator and (2 - exponent.numerator % 2) * (1 if exponent > 0 else -1))
            self._afford(abs(exponent) * Fraction(math.log2(max(abs(base.numerator), base.denominator))))
            return base**exponent.numerator
        if not base:
            if exponent.real <= 0:
                raise UndefinedError
            return Fraction(0)
        mp, base = self._mp, self._inexact(base)
        if not base.imag and base < 0 and not (is_rational and exponent.denominator == 1):
            if is_rational and exponent.denominator % 2:  # the cube root of -8 is -2
                return self._power(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
            self.left_the_reals = True
        if is_rational and exponent.denominator <= _MAX_ROOT and abs(exponent) < MAX_BITS:  # cheaper than a logarithm
            self._need(abs(exponent) * abs(mp.mag(base) - 1))
            steps = 4 * (exponent.denominator - 1) + exponent.numerator.bit_length()
            self._budget.spend(steps * self._inexact_cost)
            return self._settle(mp.root(base, exponent.denominator) ** exponent.numerator)
        logarithm = self._transcendental(mp.ln, base) * self._inexact(exponent)
        self._need(abs(logarithm.real) * 1.45)
        return self._settle(self._transcendental(mp.exp, logarithm))

    def _transcendental(self, function: Callable[[Value], Value], argument: Value) -> Value:
        self._budget.spend((40 if argument.imag else 20) * (self._precision // FIRST_PRECISION) ** 2)
        return function(argument)

    def _log(self, value: Value) -> Value:
        self.left_the_reals |= not value.imag and value < 0
        return self._settle(self._transcendental(self._mp.ln, self._inexact(value)), 0)

    def _analytic(self, name: str, argument: Value) -> Value:
        if name in _QUOTIENTS:  # so that tan(π/2) is undefined and not merely large
            top, bottom = _QUOTIENTS[name]
            return self.multiply(
                self._analytic(top, argument) if top else Fraction(1), 1 / self._analytic(bottom, argument)
            )
        argument = self._inexact(argument)
        if name[0] != "a":
            self._need(abs(argument.real if name[-1] == "h" else argument.imag) * 3)
        value = self._transcendental(getattr(self._mp, name), argument)
        self.left_the_reals |= bool(value.imag) and not argument.imag
        return self._settle(value, max(0, self._mp.mag(argument)) if argument else 0)

    def _counting(self, name: str, arguments: list[Value]) -> Fraction:
        if name not in ("factorial", "factorial2", "binomial", "gcd", "lcm", "Mod"):
            raise UnreadableError
        first, *others = numbers = [self._integer(argument) for argument in arguments]
        if name in ("gcd", "lcm", "Mod"):
            self._afford(sum(number.bit_length() for number in numbers))
            return Fraction(first % others[0] if name == "Mod" else getattr(math, name)(*numbers))
        if name == "binomial":
            if first < 0:
                raise UndefinedError
            self._afford(min(first, max(0, min(others[0], first - others[0])) * first.bit_length()) * 2)
            return Fraction(math.comb(first, others[0]) if others[0] >= 0 else 0)
        if first < (0 if name == "factorial" else -1):
            raise UndefinedError
        self._afford(first * first.bit_length())
        return Fraction(math.factorial(first) if name == "factorial" else math.prod(range(first, 0, -2)))

    def _series(self, series: Formula) -> Value:
        index, low, high, body = series.slots
        combine, start = (self.add, 0) if series.shape == r"\sum" else (self.multiply, 1)
        first, last = self._integer(self._value(low)), self._integer(self._value(high))
        if 4 * (last - first) > self._budget.left:
            raise PastLimitError
        outer, total = self._point, Fraction(start)
        try:
            for position in range(first, last + 1):
                self._point = {**outer, str(index): Fraction(position)}
                total = combine(total, self._value(body))
        finally:
            self._point = outer
        return total
