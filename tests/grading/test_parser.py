"""Pins the private parts of latex2sympy2_extended that the bridge uses."""

import random
import re

from latex2sympy2_extended import latex2sympy

from evalscope_math.grading._parser import _MAX_TABLE_ENTRIES, _PARSER

FORMS = [
    "@+@", "@-@", "@@", "@*@", "@/@", "(@)", "(-@)", "#^{@}", r"\frac{@}{@}", r"\sqrt{@}",
    r"\sin (@)", r"\cos #", "(|#|)", "(#!)",
]  # fmt: skip


def random_shape(generator, depth):
    if depth == 0:
        return "#"
    return re.sub("@", lambda _: random_shape(generator, generator.randrange(depth)), generator.choice(FORMS))


def test_the_fast_mode_builds_the_same_tree_as_the_library_by_default():
    generator = random.Random(0)
    for _ in range(150):
        first, *rest = random_shape(generator, 4).split("#")
        latex = first + "".join(rf"\variable{{v{index}}}{piece}" for index, piece in enumerate(rest))
        assert _PARSER.parse(latex) == latex2sympy(latex, normalization_config=None), latex


def test_the_prediction_tables_are_dropped_when_full(monkeypatch):
    monkeypatch.setattr(_PARSER, "_room", 0)
    tree = _PARSER.parse(r"\variable{v0}!")
    tables = _PARSER._tables
    assert _PARSER._room < _MAX_TABLE_ENTRIES
    _PARSER._room = 0
    assert (_PARSER.parse(r"\variable{v0}!"), _PARSER._tables is tables) == (tree, False)
