"""Read the structure of normalised text: lists, tuples, sets, matrices, equations and inequalities."""

import re
from itertools import product
from typing import cast

from ._brackets import is_enclosed, nesting_depth, split_outside_brackets
from ._names import is_name
from ._nodes import EMPTY_SET, REAL_LINE, Choice, Equation, Group, GroupKind, Inequality, Node, Quantity, SetOperation
from ._notation import normalise
from ._phrases import spellings, without_words
from ._quantities import read_quantity
from .limits import MAX_DEPTH, MAX_FORMULA_LENGTH, MAX_ITEMS, PastLimitError

_PLAIN_NUMBER = re.compile(r"-?\d+(?:\.\d+)?|-?\\frac\{\d+\}\{\d+\}", re.ASCII)
_CHOICE = re.compile(
    r"(?:§(?i:option|choice|选项?) ?)?(?:\(§?([A-Ha-h])\)|§?([A-H])(?:[).:](?= |$)|$))(?: ?[:.]? ?(.+))?"
)
_OR = re.compile(r",? ?§(?:or|OR|Or)\b|;")
_AND = re.compile(r",? ?§and\b|[,¶&]")
_IMPLIES = re.compile("⇒")
_EQUALS = re.compile("[=≈]")
_ORDER = re.compile("[<>≤≥≠]")
_MEMBER = re.compile("[∈∉]")
_SUCH_THAT = re.compile("[|:]")
_SET_SIGNS = {"∖": re.compile(r"∖|(?<=[)\]ℝ]) ?[-\\] ?(?=[⦃{])"), "∪": re.compile("∪"), "∩": re.compile("∩")}
_COLON = re.compile(":")
_ROW_END = re.compile("¶")
_CELL_END = re.compile("&")
_SCALED_MATRIX = re.compile(r"([^⟦]+?) ?\*? ?[(\[]?⟦([^⟦]*)⟧[)\]]?")
_SCALED_TUPLE = re.compile(r"(-?(?:\d+|\\frac\{\d+\}\{[^(),]+\})) ?\*? ?\(([^()]+,[^()]+)\)")
_TRANSPOSED = re.compile(r"\^\{(?:T|\\top)\}$")
_NAMED_SETS: dict[str, Node] = {"∅": EMPTY_SET, "ℝ": REAL_LINE}
_NAMED_TUPLE = re.compile(r"\([^\W\d](?:, ?[^\W\d])+\)")


def readings(answer: str) -> tuple[Node, ...]:
    """What an answer can mean. There can be several readings, as where a comma may or may not mark thousands."""
    if _PLAIN_NUMBER.fullmatch(answer):
        return (Quantity(answer),)
    if len(answer) > MAX_FORMULA_LENGTH:
        raise PastLimitError
    text = normalise(answer)
    if nesting_depth(text) > MAX_DEPTH:
        raise PastLimitError
    return tuple(map(_read, spellings(text)))


def _read(text: str) -> Node:
    text = text.strip(" ,;").removesuffix(".").strip()
    if len(text) > 2 and text[0] == text[-1] == "'":
        text = text[1:-1]
    if _PLAIN_NUMBER.fullmatch(text):
        return Quantity(text)
    text = without_words(text)
    for reader in (_choice, _listing, _signs, _equation, _membership, _inequality, _set_operation, _enclosed, _ratio):
        if node := reader(text):
            return node
    return _NAMED_SETS.get(text) or read_quantity(text)


def _choice(text: str) -> Node | None:
    choice = _CHOICE.fullmatch(text)
    if choice is None or len(text) == 1:
        return None
    letter, content = choice[1] or choice[2], choice[3]
    if content is None:
        return Choice(letter.upper())
    is_label = letter.isupper() and (text[choice.start(3) - 1] == " " or content[0] == "§" or content[0].isdigit())
    if not is_label or re.search(r"\(§?[A-H]\)|^[-+*/^=,] |^,|^§(?:or|and)\b|§(?:or|and) §?[A-H]\b", content):
        return None
    return Choice(letter, _read(content))


def _listing(text: str) -> Node | None:
    for separator in (_OR, _AND):
        parts, signs = split_outside_brackets(text, separator)
        if signs:
            kind: GroupKind = "or" if any("§" in sign for sign in signs) and separator is _OR else "list"
            group = _group(kind, [part for part in parts if part], keep_systems=separator is _OR)
            return SetOperation("∩", group.items) if signs == ["§and"] and _bound_one_variable(group) else group
    # "1/2 (or 0.5)" gives one value twice; "4 (or 5)" hedges.
    if aside := re.fullmatch(r"(.+?) ?\((?:§or|(?=[=≈]))(.+)\)", text):
        return _read(aside[1] + aside[2]) if aside[2][0] in "=≈" else _group("or", [aside[1], aside[2]])
    return None


def _group(kind: GroupKind, parts: list[str], *, keep_systems: bool = False) -> Group:
    """Lists within an unordered group are flattened, except the `x=1, y=2` of `x=1, y=2 or x=3, y=4`."""
    if len(parts) > MAX_ITEMS:
        raise PastLimitError
    items: list[Node] = []
    for item in map(_read, parts):
        is_list = isinstance(item, Group) and item.kind in ("list", "or") and kind in ("list", "or", "set")
        if isinstance(item, Group) and is_list and not (keep_systems and _is_system(item)):
            items.extend(item.items)
        else:
            items.append(item)
        if len(items) > MAX_ITEMS:
            raise PastLimitError
    return Group(kind, tuple(items))


def _bound_one_variable(group: Group) -> bool:
    sides = [set(item.terms) if isinstance(item, Inequality) else set() for item in group.items]
    return bool(sides) and any(map(is_name, set.intersection(*sides)))


def _is_system(group: Group) -> bool:
    names = {item.left for item in group.items if isinstance(item, Equation)}
    return len(names) == len(group.items) or all(isinstance(item, Inequality) for item in group.items)


def _signs(text: str) -> Node | None:
    """Expand ±. The signs are independent unless a ∓ ties them together."""
    if ("±" not in text and "∓" not in text) or "⦃" in text:
        return None
    terms, equals = split_outside_brackets(text, _EQUALS)
    if len(terms) > 2 or equals == ["≈"]:
        exact = _exact_terms(terms, equals)
        text = exact[0] if len(exact) == 1 else f"{exact[0]}={exact[-1]}"
    if "∓" in text:
        return _group("list", [text.replace("±", up).replace("∓", down) for up, down in ("+-", "-+")])
    first, *pieces = text.split("±")
    if 2 ** len(pieces) > MAX_ITEMS:
        raise PastLimitError
    choices = product("+-", repeat=len(pieces))
    return _group("list", [first + "".join(map(str.__add__, signs, pieces)) for signs in choices])


def _exact_terms(terms: list[str], signs: list[str]) -> list[str]:
    """A chain without the approximation that follows an exact value."""
    if "≈" in signs:
        cut = signs.index("≈") + 1
        if cut > 1 or re.search(r"[\dπ]|^e$", re.sub(r"_\{\w*\}", "", terms[0])):
            return terms[:cut]
    return terms


def _equation(text: str) -> Node | None:
    steps, _ = split_outside_brackets(text, _IMPLIES)
    if len(steps) > 1:
        return _read(steps[-1])
    terms, signs = split_outside_brackets(text, _EQUALS)
    if not signs or any(len(split_outside_brackets(term, _ORDER)[0]) > 1 for term in terms):
        return None
    terms = _exact_terms(terms, signs)
    if len(terms) == 1 or not terms[0]:
        return _read(terms[-1])
    value = _read(terms[-1])
    if _NAMED_TUPLE.fullmatch(terms[0]) and isinstance(value, Group) and value.kind == "()":
        names, values = (split_outside_brackets(term[1:-1], _AND)[0] for term in (terms[0], terms[-1]))
        if len(names) == len(values) == len(value.items):
            return Group("()", tuple(map(Equation, names, values, value.items)))
    return Equation(terms[0], terms[-1], value, worked=len(terms) > 2)


def _membership(text: str) -> Node | None:
    parts, signs = split_outside_brackets(text, _MEMBER)
    if len(signs) != 1:
        return None
    members = _read(parts[1])
    if signs == ["∉"]:
        return SetOperation("∖", (REAL_LINE, members))
    return SetOperation("∪", (members,)) if isinstance(members, Group) and members.kind != "set" else members


def _inequality(text: str) -> Node | None:
    terms, signs = split_outside_brackets(text, _ORDER)
    if not signs or not all(terms):
        return None
    if set(signs) <= {">", "≥"}:
        terms, signs = terms[::-1], [{">": "<", "≥": "≤"}[sign] for sign in reversed(signs)]
    elif not (set(signs) <= {"<", "≤"} or signs == ["≠"]):
        return None
    return Inequality(tuple(term.replace("°", "") for term in terms), tuple(signs))


def _set_operation(text: str) -> Node | None:
    for sign, pattern in _SET_SIGNS.items():
        operands, _ = split_outside_brackets(text, pattern)
        if len(operands) > 1:
            return SetOperation(sign, _group("()", operands).items)  # type: ignore[arg-type]
    return None


def _enclosed(text: str) -> Node | None:
    if _TRANSPOSED.search(text) and ("," in text or ("⟦" in text and "¶" not in text)):
        vector = _read(_TRANSPOSED.sub("", text))
        return Group("column", vector.items) if isinstance(vector, Group) else None
    if scaled := _SCALED_TUPLE.fullmatch(text):
        return _group("()", [f"({scaled[1]})*({entry})" for entry in split_outside_brackets(scaled[2], _AND)[0]])
    if not is_enclosed(text):
        scaled = _SCALED_MATRIX.fullmatch(text) if "⟦" in text else None
        return _matrix(scaled[2], "-1" if scaled[1] == "-" else scaled[1]) if scaled else None
    brackets, inside = text[0] + text[-1], text[1:-1].strip()
    if brackets == "⟦⟧":
        return _matrix(inside, None)
    parts, _ = split_outside_brackets(inside, _AND)
    if brackets in ("⦃⦄", "{}"):
        builder, _ = split_outside_brackets(inside, _SUCH_THAT)
        if len(builder) > 1 and re.fullmatch(r"[^\W\d](?: ?∈ ?ℝ)?", builder[0]):
            return _read(inside[len(builder[0]) :].lstrip()[1:])
        if brackets == "⦃⦄" or len(parts) != 1 or not inside:
            return _group("set", parts) if inside else EMPTY_SET
    if len(parts) == 1:
        # [x] may be the floor function, so only a matrix loses square brackets.
        return _read(inside) if brackets in ("()", "{}") or inside.startswith("⟦") else None
    return _group(cast(GroupKind, brackets), parts) if brackets in ("()", "[]", "(]", "[)") else None


def _matrix(body: str, factor: str | None) -> Node:
    rows = [split_outside_brackets(row, _CELL_END)[0] for row in split_outside_brackets(body, _ROW_END)[0] if row]
    if factor:
        rows = [[f"({factor})*({cell})" for cell in row] for row in rows]
    if all(len(row) == 1 for row in rows):
        return _group("column", [row[0] for row in rows])
    if len(rows) == 1:
        return _group("row", rows[0])
    return Group("matrix", tuple(_group("row", row) for row in rows))


def _ratio(text: str) -> Node | None:
    """A ratio, or a time of day, whose a.m. or p.m. stays on the last part as its unit."""
    parts, signs = split_outside_brackets(text, _COLON)
    return _group("ratio", parts) if signs and all(parts) else None
