"""Pins the private parts of latex2sympy2_extended that the bridge uses."""

from itertools import product

import pytest
from latex2sympy2_extended import latex2sympy

from evalscope_math.grading.numeric._parser import parse

PRODUCTS = ["#" + "#".join(signs) + "#" for size in (1, 2, 3) for signs in product(("", "*", "/"), repeat=size)]
OTHERS = ["#^{#}", r"\sqrt[#]{#}", r"\sin(#)", r"\log_{#}(#)", "|#|", "#!", r"\binom{#}{#}", r"\lfloor #\rfloor"]


@pytest.mark.parametrize("shape", PRODUCTS + OTHERS)
def test_the_fast_mode_builds_the_same_tree_as_the_library_by_default(shape):
    first, *rest = shape.split("#")
    latex = first + "".join(rf"\variable{{v{index}}}{piece}" for index, piece in enumerate(rest))
    assert parse(shape) == latex2sympy(latex, normalization_config=None)
