"""Limits on the work that one response can cause.

They count characters, items and operations, never seconds, so a verdict is the same on every machine.
"""

MAX_RESPONSE_LENGTH = 12_000_000
"""Characters in a response: some three million tokens."""

MAX_ANSWER_LENGTH = 20_000
"""Characters in an answer. A plain number, or the gold's own text, may be this long."""

MAX_FORMULA_LENGTH = 2_000
"""Characters in any other answer."""

MAX_PROBLEM_LENGTH = 8_000
"""Characters at the end of a problem that are read for what it asks."""

MAX_DEPTH = 20
"""Brackets open at once, and signs or functions in a row."""

MAX_ITEMS = 100
"""Entries in one list, tuple or set, after every plus-minus sign is expanded."""

MAX_TOKENS = 400
"""Numbers, letters and operators in one expression."""

MAX_BITS = 100_000
"""Size of an exact value: about 30,000 decimal digits."""

MAX_PRECISION = 32_768
"""Bits of working precision for irrational values. It covers magnitudes from 1e-2400 to 1e2400."""

MAX_WORK = 150_000
"""Cost of one comparison. An operation on small numbers costs 1; larger ones cost more."""

MAX_SEARCH_LENGTH = 1_000_000
"""Characters at the end of a reply that are searched for a label. A box is found anywhere."""

MAX_MARKS = 500
"""Boxes with a placeholder, and uses of the word "answer", that are passed over in search of the last real one."""

MAX_FALSE_LEADS = 12
"""Labels and "the answer is" statements without a value that are passed over."""


class PastLimitError(Exception):
    """An answer needs more than one of these limits allows."""


class Budget:
    """The work that one comparison has left."""

    def __init__(self) -> None:
        self.left = MAX_WORK

    def spend(self, cost: int) -> None:
        self.left -= cost
        if self.left < 0:
            raise PastLimitError
