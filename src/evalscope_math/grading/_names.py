"""Tell a name before a value (`m+n = 204`) from an equation (`x^2+y^2 = 1`)."""

import re

from ._nodes import Equation, Group, Node

_SUBSCRIPT = re.compile(r"_\{(?:[^{}]|\{[^{}]*\})*\}")
_COMMAND = re.compile(r"\\[A-Za-z]+|§[^\W\d]+")
_LETTER = re.compile(r"(?!π)[^\W\d_]")
_CALL = re.compile(r"([^\W\d_])\(([^\W\d_])\)")
_NAME = re.compile(
    r"(?:[^\W\d]|[§\\∠△' ]|\^\{(?:-1|\*)\})+(?:\([^=]*\)|\[\w+\]|\{\w+\})?|\([^\W\d](?:, ?[^\W\d])+\)|\|\w+\||\[\w+\]"
)
# These look like names, but set equal to a value they describe a curve or a root to solve for. x(x+1) is a product.
_CURVE = re.compile(r"xyz?|\|[xyz]\||\\(?:sqrt|ln|log)[({]?[xyz][)}]?|([^\W\d])\(.*\1.*")
_SHIFTED = re.compile(r"\w(?:\(|_\{)(?:[a-z][-+]\d|\d[a-z]).*")
_COORDINATES = frozenset("xyz")


def variables(text: str) -> set[str]:
    return set(_LETTER.findall(_COMMAND.sub("", _SUBSCRIPT.sub("", text))))


def is_name(text: str) -> bool:
    """A variable, a word, a function's value, a length such as |AB|, or a tuple of variables."""
    text = _SUBSCRIPT.sub("", text).replace(" ", "")
    return bool(_NAME.fullmatch(text)) and not _CURVE.fullmatch(text)


def names_its_value(equation: Equation) -> bool:
    """Whether the left side only says which quantity the right side is, as far as its form tells."""
    left = _SUBSCRIPT.sub("", equation.left).replace(" ", "")
    letters = variables(left)
    if equation.worked or not letters or is_name(equation.left) or "§" in left:
        return True
    if letters & variables(equation.right) or (equation.right == "0" and re.search(r"(?<=.)[-+]", left)):
        return False
    if letters & _COORDINATES:
        return bool(re.fullmatch(r"[a-z](?:[-+*/]?[a-z])+|\\frac\{[a-z]\}\{[a-z]\}", left))
    has_constant_term = re.search(r"(?:^|[-+])\d+(?:$|[-+])", left)
    is_sum_of_powers = "^" in left and re.search(r"(?<=[^{])[-+]", left)
    return not (has_constant_term or is_sum_of_powers)


def names_conflict(first: str, second: str) -> bool:
    """Names are dropped, but `x = 5` and `y = 5` are different lines, and `f(n+1)` is not `f(n)`."""
    names = {first.replace(" ", ""), second.replace(" ", "")}
    return len(names) == 2 and (
        names <= _COORDINATES or (first[:1] == second[:1] and any(map(_SHIFTED.fullmatch, names)))
    )


def with_argument_of(equation: Equation, model: Equation) -> str | None:
    """The right side of `f(n) = n^2` in the variable of `f(x) = ...`, where the two differ."""
    own, wanted = _CALL.fullmatch(equation.left), _CALL.fullmatch(model.left)
    if not own or not wanted or own[2] == wanted[2] or wanted[2] in variables(equation.right):
        return None
    return re.sub(rf"\\[a-z]+|({own[2]})", lambda token: wanted[2] if token[1] else token[0], equation.right)


def assignments(node: Node) -> dict[str, Node] | None:
    """The values of `x = 2, y = 3` by name, or None unless each item has a name of its own."""
    if not isinstance(node, Group) or node.kind not in ("list", "set", "()"):
        return None
    named = {
        item.left.replace(" ", ""): item.value
        for item in node.items
        if isinstance(item, Equation) and is_name(item.left)
    }
    if len(named) != len(node.items) or len(named) < 2:
        return None
    # Coordinates and coefficients have an order of their own, whichever is stated first.
    is_customary = named.keys() <= _COORDINATES or named.keys() <= set("abcde")
    return dict(sorted(named.items())) if is_customary and node.kind != "()" else named


def are_indexed(named: dict[str, Node]) -> bool:
    """Whether the names only number the roots, as `x_1, x_2` do."""
    return len({_SUBSCRIPT.sub("", name) for name in named}) == 1 and all(
        re.search(r"_\{\d+\}$", name) for name in named
    )
