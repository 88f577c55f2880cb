"""The points at which two formulas are compared. They depend on the formulas alone."""

import math
import zlib
from collections.abc import Iterable, Iterator
from fractions import Fraction

from ._formula import CASES, SERIES, Formula, Term, letters, within

Point = dict[str, Fraction]

_SMOOTH_POINTS = 4
_PIECEWISE_POINTS = 24
_HIGH_DEGREE = 1000
_SMALL_NUMBERS = (Fraction(2), Fraction(-3), Fraction(1, 2), Fraction(3), Fraction(-2))
_INTEGER_LETTERS = frozenset("jklmnpqKMN")

_STEPPED = (r"\lfloor", r"\lceil", r"\mod", r"\gcd", r"\lcm")
_COUNTING = ("!", r"\binom", *SERIES)
_CORNERED = ("|", r"\max", r"\min", r"\sqrt", r"\arc", r"\l", CASES)


def _has(formulas: list[Formula], marks: tuple[str, ...]) -> bool:
    return any(mark in formula.shape for formula in formulas for mark in marks)


def _draw(name: str, index: int) -> int:
    return zlib.crc32(zlib.crc32(f"{name} {index}".encode(errors="replace")).to_bytes(4) * 3) * 2654435761 % 2**32 >> 4


def fixed_point(names: Iterable[str], index: int = 0) -> Point:
    """A point that gives a letter the same whole value in every formula."""
    return {name: Fraction(_draw(name, index) % 89 + 7) for name in names}


def points(terms: tuple[Term, ...], constants: Iterable[Fraction]) -> Iterator[Point]:
    """A polynomial needs a few points. Corners and steps need many: of both signs, and near every constant."""
    names = sorted(letters(*terms))
    if not names:
        yield {}
        return
    formulas = [part for term in terms for part in within(term) if isinstance(part, Formula)]
    exponents = [formula.slots[1] for formula in formulas if formula.shape == "#^{#}"]
    stepped, counting, in_exponent = _has(formulas, _STEPPED), _has(formulas, _COUNTING), letters(*exponents)
    cornered = stepped or _has(formulas, _CORNERED) or any(isinstance(power, Formula) for power in exponents)
    discrete = stepped or counting or _has(formulas, (CASES,))
    integers = {name for name in names if name[0] in _INTEGER_LETTERS and (discrete or name in in_exponent)}

    if any(isinstance(power, Fraction) and power > _HIGH_DEGREE for power in exponents) and not cornered:
        # Only the smallest numbers have powers that can be written down.
        for index in range(_SMOOTH_POINTS):
            yield {name: _SMALL_NUMBERS[(index + order) % len(_SMALL_NUMBERS)] for order, name in enumerate(names)}
        return

    def scattered(index: int) -> Point:
        point = {}
        for order, name in enumerate(names):
            draw = _draw(name, index)
            if name in integers or ((discrete or name in in_exponent) and index % 2):
                point[name] = Fraction(index + 1 if order == 0 and name in integers else draw % _PIECEWISE_POINTS + 1)
            else:
                size = Fraction(draw % 9973 + 101, 10_007) * (3, 1, 10, 200, 3, 30)[index % 6]
                point[name] = -size if index in (2, 4) or (index > 4 and draw >> 20 & 1) else size
        return point

    yield from map(scattered, range(_PIECEWISE_POINTS if cornered or discrete or in_exponent else _SMOOTH_POINTS))
    if cornered:
        for index, value in enumerate(_near(constants)):
            for name in names:
                if name not in integers or (value.denominator == 1 and value > 0):
                    yield scattered(index % 2) | {name: value}


def _near(constants: Iterable[Fraction]) -> list[Fraction]:
    """At and beside each constant, and beyond anything that they can make together."""
    sizes = sorted({abs(constant) for constant in constants})
    beyond = math.prod((max(size, 1 / size) + 1 for size in sizes if size), start=Fraction(2))
    near = {size + offset for size in sizes for offset in (-1, 0, Fraction(1, 2), 1)} | {Fraction(math.ceil(beyond))}
    return sorted(near | {-value for value in near})
