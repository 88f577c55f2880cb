"""Sort answers into groups of equivalent ones, for majority voting."""

from collections.abc import Hashable, Iterable
from decimal import Context, Decimal
from functools import lru_cache

from ._grade import DEFAULT_DIGITS, equivalent
from ._names import is_name, names_its_value, variables
from ._nodes import Choice, Equation, Group, Inequality, Node, Quantity, SetOperation, Words
from ._notation import compact
from ._scalars import Scalars
from ._structure import readings
from ._verdict import UnreadableError
from .limits import PastLimitError

_MAX_COMPARISONS = 64
_ROUNDING = Context(prec=8, Emax=10**9, Emin=-(10**9))
_RELATION = "relation"


def group_answers(answers: Iterable[str]) -> list[list[str]]:
    """Groups of `equivalent` answers. The result does not depend on the order of the input.

    Comparing every pair would be quadratic, so only answers with the same rough signature are compared.
    """
    groups: list[list[str]] = []
    by_signature: dict[Hashable, list[list[str]]] = {}
    for answer in sorted(set(answers)):
        signatures = _signatures(answer) if len(answer) <= 300 else _signatures.__wrapped__(answer)
        candidates = [group for signature in signatures for group in by_signature.get(signature, ())]
        group = next((group for group in candidates[-_MAX_COMPARISONS:] if equivalent(answer, group[0])), None)
        if group is None:
            groups.append(group := [])
            for signature in signatures:
                by_signature.setdefault(signature, []).append(group)
        group.append(answer)
    return groups


@lru_cache(maxsize=8192)
def _signatures(answer: str) -> tuple[Hashable, ...]:
    scalars = Scalars(DEFAULT_DIGITS)
    try:
        nodes = readings(answer)
        signatures: list[Hashable] = [frozenset(_leaves(node, scalars)) for node in nodes]
    except (PastLimitError, RecursionError):
        return (answer,)
    # A rearranged equation has other leaves, so equations also meet all others in the same variables.
    match nodes[0]:
        case Equation(left, right) if len(letters := variables(left + " " + right)) > 1 or not is_name(left):
            signatures.append((_RELATION, frozenset(letters)))
    return tuple(signatures)


def _leaves(node: Node, scalars: Scalars) -> set[str]:
    match node:
        case Quantity(text):
            return _leaf(text, scalars)
        case Words(text) | Choice(text):
            return {text.casefold()}
        case Group(_, parts) | SetOperation(_, parts):
            return {leaf for part in parts for leaf in _leaves(part, scalars)}
        case Inequality(terms):
            return {leaf for term in terms if not is_name(term) or not variables(term) for leaf in _leaf(term, scalars)}
        case Equation():
            return _leaves(node.value, scalars) if names_its_value(node) else {compact(node.left + "=" + node.right)}


def _leaf(text: str, scalars: Scalars) -> set[str]:
    """The leading digits of the value at one fixed point. Without the exponent, 10% meets 0.1."""
    if "∞" in text:
        return set()
    try:
        value = None if len(text) == 1 and text.isupper() else scalars.rough_value(text)
    except UnreadableError:
        value = None
    if value is None:
        return {compact(text).casefold()}
    sign, digits, _ = _ROUNDING.normalize(
        _ROUNDING.divide(Decimal(value.numerator), Decimal(value.denominator))
    ).as_tuple()
    return {f"{sign}{digits}"}
