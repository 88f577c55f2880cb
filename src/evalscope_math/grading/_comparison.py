"""Whether two read answers are the same."""

import re
from collections.abc import Sequence

from . import _names as names
from ._nodes import Choice, Equation, Group, Inequality, Node, Quantity, Words
from ._notation import compact
from ._question import asks_for
from ._real_sets import is_real_set, same_real_set
from ._scalars import Scalars

_UNORDERED = ("list", "or", "set")
# Kinds that can stand for the same tuple. Square brackets around two entries are an interval.
_SAME_ORDERED = [{"()", "list"}, {"()", "column"}, {"()", "row"}, {"[]", "column"}, {"[]", "row"}, {"list", "column"}]
_SAME_ORDERED += [{"[]", "matrix"}, {"()", "matrix"}]


class Comparison:
    """One comparison of an answer with a gold, under one budget."""

    def __init__(self, *, digits: int, problem: str = "") -> None:
        self.scalars = Scalars(digits)
        self._problem = problem

    def same(self, answer: Node, gold: Node) -> bool:
        self.scalars.budget.spend(3)
        if isinstance(answer, Quantity) and isinstance(gold, Quantity):
            return self._same_quantity(answer, gold)
        if answer == gold:
            return True
        if isinstance(answer, Choice) or isinstance(gold, Choice):
            return self._same_choice(answer, gold)
        if isinstance(answer, Inequality) and isinstance(gold, Inequality) and self._same_inequality(answer, gold):
            return True
        if is_real_set(answer) or is_real_set(gold):
            same_set = same_real_set(answer, gold, self.scalars)
            if same_set is not None:
                return same_set
        if isinstance(answer, Group) and isinstance(gold, Group):
            return self._same_group(answer, gold)
        if isinstance(answer, Equation) and isinstance(gold, Equation):
            return self._same_equation(answer, gold)
        if isinstance(answer, Equation) and self._states_a_value(answer) and self.same(answer.value, gold):
            return True
        if isinstance(gold, Equation) and _gold_states_a_value(gold) and self.same(answer, gold.value):
            return True
        if isinstance(answer, Group) and _is_one_value(answer):
            return all(self.same(item, gold) for item in answer.items)
        if isinstance(gold, Group) and _is_single(gold):
            return self.same(answer, gold.items[0])
        return Words in (type(answer), type(gold)) and _letters(answer) == _letters(gold)

    def _same_quantity(self, answer: Quantity, gold: Quantity) -> bool:
        could_be_products = all(side.product or not side.unit for side in (answer, gold))
        if (answer.product or gold.product) and could_be_products:
            if self.scalars.equal(answer.product or answer.text, gold.product or gold.text, quietly=True):
                return True
            if gold.unit_is_a_letter and not answer.unit:  # golds space their products out: 2 m is not 2
                return False
        if gold.unit.startswith("mod ") and not answer.unit:  # a residue class is more than one number
            return False
        if (answer.unit or answer.percent) and (gold.unit or gold.percent) and answer.unit != gold.unit:
            return False
        if "base " in answer.unit + gold.unit and re.search("[A-F]", answer.text + gold.text):
            return compact(answer.text) == compact(gold.text)  # read as a product, 1A3 would equal 3A1
        if self.scalars.equal(answer.text, gold.text):
            return True
        if answer.percent == gold.percent:
            return False
        first, second = (f"({side.text})/100" if side.percent else side.text for side in (answer, gold))
        return self.scalars.equal(first, second)

    def _same_choice(self, answer: Node, gold: Node) -> bool:
        if isinstance(answer, Equation) and names.is_name(answer.left):
            return self.same(answer.value, gold)
        if isinstance(answer, Group) and _is_one_value(answer):
            return all(self.same(item, gold) for item in answer.items)
        if _letters(answer) == _letters(gold):
            return True
        if isinstance(answer, Choice) and isinstance(gold, Choice):
            return False
        if isinstance(answer, Choice):
            return answer.content is not None and self.same(answer.content, gold)
        return isinstance(gold, Choice) and gold.content is not None and self.same(answer, gold.content)

    def _same_inequality(self, answer: Inequality, gold: Inequality) -> bool:
        if answer.signs != gold.signs:
            return False
        if len(answer.terms) > 2:
            return all(map(self.scalars.equal, answer.terms, gold.terms))
        return self.scalars.proportional(answer.terms, gold.terms, positively=answer.signs != ("≠",))

    def _same_equation(self, answer: Equation, gold: Equation) -> bool:
        if names.is_name(gold.left) and names.names_conflict(answer.left, gold.left):
            return self._proportional(answer, gold)
        # A left side that is no plain name must not involve the gold's variable: x + y = 5 is not x = 5.
        involves_gold = bool(names.variables(answer.left) & names.variables(gold.left))
        is_named = names.is_name(answer.left) or answer.worked or (names.names_its_value(answer) and not involves_gold)
        if is_named and names.is_name(gold.left):
            renamed = names.with_argument_of(answer, gold)
            if self.same(Quantity(renamed) if renamed else answer.value, gold.value):
                return True
        if compact(answer.left) == compact(gold.left):
            return self.same(answer.value, gold.value) or self._proportional(answer, gold)
        return self._proportional(answer, gold)

    def _proportional(self, answer: Equation, gold: Equation) -> bool:
        return self.scalars.proportional((answer.left, answer.right), (gold.left, gold.right), positively=False)

    def _states_a_value(self, answer: Equation) -> bool:
        """Whether all but the last term can be dropped: it is a name, the quantity asked for, or working."""
        return (
            names.names_its_value(answer)
            or asks_for(self._problem, answer.left)
            or self.scalars.equal(answer.left, answer.right, quietly=True)
        )

    def _same_group(self, answer: Group, gold: Group) -> bool:
        answer_names, gold_names = names.assignments(answer), names.assignments(gold)
        if len(answer.items) != len(gold.items) or (
            answer_names and all(isinstance(item, Group) for item in gold.items)
        ):
            if _is_single(gold):
                return self.same(answer, gold.items[0])
            return _is_one_value(answer) and all(self.same(item, gold) for item in answer.items)
        if gold_names and not (names.are_indexed(gold_names) and answer.kind in _UNORDERED):
            if answer_names and answer_names.keys() == gold_names.keys():
                return all(self.same(answer_names[name], value) for name, value in gold_names.items())
            if answer_names and answer_names.keys() & gold_names.keys():
                return False
            ordered = list(answer_names.values()) if answer_names else answer.items
            return answer.kind in ("list", "()", "column") and self._in_order(ordered, list(gold_names.values()))
        if answer.kind in _UNORDERED and gold.kind in _UNORDERED:
            return self._in_any_order(answer.items, gold.items)
        kinds = {answer.kind, gold.kind}
        is_long_tuple = len(gold.items) > 2 and kinds in ({"[]", "()"}, {"[]", "list"})
        if len(kinds) == 1 or kinds in _SAME_ORDERED or is_long_tuple:
            return self._in_order(list(answer_names.values()) if answer_names else answer.items, gold.items)
        return False

    def _in_order(self, answers: Sequence[Node], golds: Sequence[Node]) -> bool:
        return all(map(self.same, answers, golds))

    def _in_any_order(self, answers: Sequence[Node], golds: Sequence[Node]) -> bool:
        left = list(golds)
        for answer in answers:
            alike = (gold for gold in left if _is_set(answer) == _is_set(gold))
            twin = answer if answer in left else next((gold for gold in alike if self.same(answer, gold)), None)
            if twin is None:
                return False
            left.remove(twin)
        return True


def _is_one_value(group: Group) -> bool:
    """A set of one, or "1/2 or 0.5": the gold, provided that every item is."""
    return bool(group.items) and (group.kind == "or" or _is_single(group))


def _is_single(group: Group) -> bool:
    return group.kind in _UNORDERED and len(group.items) == 1 and not _is_set(group.items[0])


def _is_set(node: Node) -> bool:
    return isinstance(node, Group) and node.kind == "set"


def _gold_states_a_value(gold: Equation) -> bool:
    return names.is_name(gold.left) or (names.names_its_value(gold) and not names.variables(gold.left) & set("xyz"))


def _letters(node: Node) -> object:
    """The node as caseless text, for words and choices; the node itself where it is neither."""
    match node:
        case Choice(letter):
            return letter.casefold()
        case Words(text):
            return text
        case Quantity(text, ""):
            return compact(text).casefold()
    return node
