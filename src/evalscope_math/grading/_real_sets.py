"""Compare intervals, inequalities and their unions as sets of real numbers.

All ends are put in order once. The k-th gets rank 2k + 1 and the gaps get the even ranks, which turns
each set into a small set of integers.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cmp_to_key

from ._names import is_name, names_conflict, variables
from ._nodes import Equation, Group, Inequality, Node, Quantity, SetOperation
from ._scalars import Scalars

_INFINITIES = {"-∞": -1, "∞": 1, "+∞": 1}


@dataclass(frozen=True)
class _Span:
    low: str
    high: str
    has_low: bool = False
    has_high: bool = False
    variable: str = ""


@dataclass(frozen=True)
class _Combination:
    sign: str  # ∪, ∩, ∖, or "," for conditions joined by a comma
    parts: tuple["_Span | _Combination", ...]


_Region = _Span | _Combination


class _NotASetError(Exception):
    pass


def is_real_set(node: Node) -> bool:
    """Whether the node can only be meant as a set of reals, unlike `(1, 2)`."""
    if isinstance(node, Group) and node.kind in ("list", "or"):
        return any(map(is_real_set, node.items))
    return isinstance(node, Inequality | SetOperation)


def same_real_set(answer: Node, gold: Node, scalars: Scalars) -> bool | None:
    """None where the two cannot be compared as sets of reals."""
    try:
        regions = _region(answer, top=True), _region(gold, top=True)
    except _NotASetError:
        return None
    first, second = (list(_spans(region)) for region in regions)
    names = [{span.variable for span in spans} - {""} for spans in (first, second)]
    if any(len(used) > 1 for used in names):
        return None
    if all(names) and names_conflict(min(names[0]), min(names[1])):
        return False
    ends = list(
        dict.fromkeys(end for span in first + second for end in (span.low, span.high) if end not in _INFINITIES)
    )
    if any(variables(end) - {"e"} for end in ends):
        if not all(map(_is_union, regions)):
            return None
        return _covers(first, second, scalars) and _covers(second, first, scalars)
    ranks = _ranks(ends, scalars)
    return _members(regions[0], ranks) == _members(regions[1], ranks)


def _region(node: Node, *, top: bool = False) -> _Region:
    match node:
        case Inequality():
            return _solve(node)
        case SetOperation(sign, operands):
            return _Combination(sign, tuple(_region(operand) for operand in operands))
        case Group("()" | "[]" | "(]" | "[)" as kind, (Quantity(low), Quantity(high))):
            return _Span(low.replace(" ", ""), high.replace(" ", ""), kind[0] == "[", kind[1] == "]")
        case Group("list", items) if all(map(is_real_set, items)):
            return _Combination(",", tuple(map(_region, items)))
        case Group("list" | "or" | "set" as kind, items) if kind != "set" or not any(
            isinstance(i, Group) for i in items
        ):
            return _Combination("∪", tuple(map(_region, items)))
        case Equation(left, _, Quantity(point)) if not top and is_name(left):
            return _Span(point, point, True, True, left)
        case Equation(left, _, Group() | SetOperation() as value) if is_name(left):
            return _region(value)
        case Quantity(point) if not top:
            return _Span(point, point, True, True)
    raise _NotASetError


def _solve(inequality: Inequality) -> _Region:
    terms, closed = [term.replace(" ", "") for term in inequality.terms], [sign == "≤" for sign in inequality.signs]
    if len(terms) == 3 and is_name(terms[1]):
        return _Span(terms[0], terms[2], closed[0], closed[1], terms[1])
    candidates = [term for term in terms if is_name(term.strip("|")) and variables(term) - {"e"} and "\\" not in term]
    if len(terms) != 2 or not candidates:
        raise _NotASetError
    # In `a < x` both sides are names; the later letter is the unknown.
    variable = max(candidates)
    bound = terms[terms[0] == variable]
    if variables(variable) & variables(bound):
        raise _NotASetError
    name = re.sub(r"^\|(\w)\|$", r"\1", variable)
    below, above = _Span("-∞", bound, False, closed[0], name), _Span(bound, "∞", closed[0], False, name)
    if name != variable:
        if inequality.signs == ("≠",):
            raise _NotASetError
        if terms[0] == variable:
            return _Span(f"-({bound})", bound, closed[0], closed[0], name)
        return _Combination("∪", (_Span("-∞", f"-({bound})", False, closed[0], name), above))
    if inequality.signs == ("≠",):
        return _Combination("∪", (below, above))
    return below if terms[0] == variable else above


def _spans(region: _Region) -> Iterator[_Span]:
    if isinstance(region, _Span):
        yield region
    else:
        for part in region.parts:
            yield from _spans(part)


def _is_union(region: _Region) -> bool:
    return isinstance(region, _Span) or (region.sign == "∪" and all(map(_is_union, region.parts)))


def _covers(spans: list[_Span], others: list[_Span], scalars: Scalars) -> bool:
    """Ends with parameters have no order, so each span needs its twin."""
    return all(
        any(
            (span.has_low, span.has_high) == (other.has_low, other.has_high)
            and scalars.equal(span.low, other.low)
            and scalars.equal(span.high, other.high)
            for other in others
        )
        for span in spans
    )


def _ranks(ends: list[str], scalars: Scalars) -> dict[str, int]:
    ranks: dict[str, int] = {}
    rank, previous = -1, None
    for end in sorted(ends, key=cmp_to_key(scalars.order)):
        if previous is None or scalars.order(previous, end):
            rank += 2
        ranks[end], previous = rank, end
    return ranks | {end: -1 if side < 0 else rank + 2 for end, side in _INFINITIES.items()}


def _members(region: _Region, ranks: dict[str, int]) -> set[int]:
    if isinstance(region, _Span):
        low = ranks[region.low] + (not region.has_low or region.low in _INFINITIES)
        high = ranks[region.high] - (not region.has_high or region.high in _INFINITIES)
        # A span written backwards is a mistake, not a way to say "empty": -2 is in no real set.
        return set(range(low, high + 1)) or {-2 - 1000 * ranks[region.low] - ranks[region.high]}
    parts = [_members(part, ranks) for part in region.parts]
    union: set[int] = set().union(*parts)
    if region.sign == "∖":
        return parts[0].difference(*parts[1:])
    common = union.intersection(*parts)
    # "x < 1, x > 2" has no solution as two conditions, so it lists two ranges.
    return common if region.sign == "∩" or (region.sign == "," and common) else union
