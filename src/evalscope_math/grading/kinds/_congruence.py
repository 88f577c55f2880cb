"""Residue classes: `n ≡ 2 (mod 3)`, `±1 mod 8`."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from ..notation import split, texts
from ..numeric import variables
from ._answer import Answer, Comparison, Kind
from ._collection import Collection, pair_off
from ._named import is_variable
from ._quantity import Quantity, constant_of


@dataclass(frozen=True)
class Congruence(Kind):
    signs = frozenset({"mod"})
    residues: list[Answer]
    modulus: Answer | None
    subject: tuple[str, ...] = ()
    """What is congruent, where that is more than a name or a number: `2x` or `x^2`."""

    @classmethod
    def read(cls, answer: Answer) -> Iterator[Self]:
        place = answer.texts.index("mod")
        before, modulus = answer.tokens[:place], answer.tokens[place + 1 :]
        if texts(before[-1:]) == ("(",) and texts(modulus[-1:]) == (")",):
            before, modulus = before[:-1], modulus[:-1]
        *left, last = split(before, ("=",))
        residues, divisor = answer.part(last), answer.part(modulus)
        if divisor.read_as(Quantity) and all(len(split(term, (",", "or", "and"))) == 1 for term in left):
            subject = texts(left[0]) if len(left) == 1 and variables(left[0]) and not is_variable(left[0]) else ()
            yield cls(next((several.items for several in residues.read_as(Collection)), [residues]), divisor, subject)

    @classmethod
    def implied(cls, answer: Answer) -> Iterator[Self]:
        if answer.read_as(Quantity):
            yield cls([answer], None)

    def equals(self, gold: Self, comparison: Comparison) -> bool:
        if self.modulus and gold.modulus:
            classes = self._classes()
            same_residues = classes == gold._classes() if classes else pair_off(self.residues, gold.residues)
            return same_residues and self.subject == gold.subject and self.modulus.equals(gold.modulus)
        modulus, question = self.modulus or gold.modulus, comparison.question
        is_understood = modulus and question.names_modulus(modulus.tokens) if question else not gold.modulus
        are_numbers = not any(variables(part.tokens) for part in self.residues)
        return bool(is_understood) and are_numbers and pair_off(self.residues, gold.residues)

    def _classes(self) -> frozenset[Fraction] | None:
        """The least residues, where all are numbers."""
        modulus, *residues = numbers = [constant_of(part) if part else None for part in (self.modulus, *self.residues)]
        if not modulus or None in numbers:
            return None
        return frozenset(residue % modulus for residue in residues if residue is not None)

    def keys(self, comparison: Comparison) -> Iterable[Hashable]:
        return [self._classes(), *self.residues[0].keys] if self.residues else []

    def parts(self) -> Iterable[Answer]:
        return self.residues
