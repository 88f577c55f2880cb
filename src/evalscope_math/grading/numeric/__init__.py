"""Tokens -> formulas -> values. SymPy is imported only when two formulas differ and one is more than a fraction."""

from ._arithmetic import Arithmetic
from ._formula import (
    CALL,
    CASES,
    CONSTANTS,
    NEGATIVE,
    SUM,
    Formula,
    Term,
    difference,
    holds,
    letters,
    outline,
    substituted,
    variables,
    within,
)
from ._literals import rational, significant_digits
from ._reader import read_formula

__all__ = [
    "CALL",
    "CASES",
    "CONSTANTS",
    "NEGATIVE",
    "SUM",
    "Arithmetic",
    "Formula",
    "Term",
    "difference",
    "holds",
    "letters",
    "outline",
    "rational",
    "read_formula",
    "significant_digits",
    "substituted",
    "variables",
    "within",
]
