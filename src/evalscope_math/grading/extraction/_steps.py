"""Tell steps of working from the items of a list."""

from .._question import Question
from ..notation import Tokens, Type, find, split, texts
from ..numeric import variables


def result_of(stretch: Tokens, context: Tokens, question: Question) -> Tokens:
    """What a stretch of working comes to. Any other stretch is its own result."""
    if find(stretch, ("or",)):
        return stretch
    items, terms = items_of(stretch), split(stretch, "=")
    if len(items) > 1 and terms[0]:
        return split(items[-1], "=")[-1] if are_steps(items, question) else stretch
    if len(terms) == 2 and len(terms[0]) > 1:  # after `x = 2`, the equation `x^2 = 4` is a result
        earlier = context[: context.index(stretch[0])]
        triples = zip(earlier, earlier[1:], earlier[2:], strict=False)
        known = {name.text for name, sign, number in triples if sign.text == "=" and number.type is Type.NUMBER}
        return terms[-1] if variables(terms[0]) and variables(terms[0]) <= known else stretch
    return terms[-1] if not terms[0] or (len(terms) > 2 and len(terms[-2]) > 1) else stretch


def items_of(tokens: Tokens) -> list[Tokens]:
    return [item for item in split(tokens, (",", ";", "and", "\\\\")) if item]


def are_steps(items: list[Tokens], question: Question, *, on_lines: bool = False) -> bool:
    """Whether the last item is worked out from the others: `m = 9, n = 4, m + n = 13`, or `2x = 10` above `x = 5`."""
    if len(items) < 2 or not all(find(item, "=") for item in items[:-1]):
        return False
    *earlier, last = [split(item, "=") for item in items]
    if len(last) > 1 and question.asks_only_for(last[0], [sides[0] for sides in earlier]):
        return True
    if variables(last[-1]):
        return False
    named = {letter for sides in earlier if _is_name(sides[0]) for letter in variables(sides[0])}
    if any(variables(side) <= named for side in last[:-1] if variables(side) and not _is_name(side)):
        return True
    is_worked = any(len(sides) > 2 or not _is_name(sides[0]) for sides in earlier)
    # `N = 9 + 7 = 16, and 16 mod 5 = 1`
    uses_result = any(token.text.isdigit() and token.text in texts(last[0]) for token in earlier[-1][-1])
    is_sum = len(last) > 1 and uses_result and not variables(last[0])
    return is_worked and (on_lines or is_sum) and (len(last) != 2 or _is_name(last[0]) or not variables(last[0]))


def _is_name(tokens: Tokens) -> bool:
    is_product = len(tokens) == len(variables(tokens)) > 1 and tokens[0].text.islower()
    has_operator = bool(find(tokens, ("+", "-", "*", "/", "^", "mod")))
    return bool(tokens) and tokens[0].type is not Type.NUMBER and not has_operator and not is_product
