"""Each pair of operands is one product of matrices, with its other axes moved out of the way."""

import math
from collections.abc import Sequence

import onnx_ir as ir

from .builder import Builder, argument, require, shape

TEXT = "Einsum becomes MatMul with Transpose and Reshape"
Term = tuple[ir.Value, str]  # A tensor, and a letter for each of its axes.


def letters_of(equation: str, ranks: list[int]) -> tuple[list[str], str]:
    """With capitals of the Greek alphabet in place of "..."."""
    left, arrow, right = equation.replace(" ", "").partition("->")
    terms = left.split(",")
    counts = [r - len(t) + 3 if "..." in t else 0 for t, r in zip(terms, ranks, strict=True)]
    dots = "".join(chr(ord("Α") + index) for index in range(max(counts)))
    if not arrow:
        right = "..." + "".join(sorted(c for c in left if c.isalpha() and left.count(c) == 1))
    spelt = [t.replace("...", dots[len(dots) - n :]) for t, n in zip(terms, counts, strict=True)]
    return spelt, right.replace("...", dots)


def arranged(op: Builder, term: Term, groups: Sequence[str], sizes: dict[str, int]) -> ir.Value:
    """With one axis for each group of letters. Other letters are summed over."""
    value, letters = term
    wanted = "".join(groups)
    if summed := [axis for axis, letter in enumerate(letters) if letter not in wanted]:
        value = op.ReduceSum(value, axes=summed, keepdims=0)
        letters = "".join(letter for letter in letters if letter in wanted)
    value = op.transpose(value, [letters.index(letter) for letter in wanted])
    return op.reshape(value, [math.prod(sizes[letter] for letter in group) for group in groups])


def product(op: Builder, a: Term, b: Term, needed: str, sizes: dict[str, int]) -> Term:
    batch = "".join(c for c in a[1] if c in b[1] and c in needed)
    inner = "".join(c for c in a[1] if c in b[1] and c not in needed)
    rows = "".join(c for c in a[1] if c not in b[1] and c in needed)
    columns = "".join(c for c in b[1] if c not in a[1] and c in needed)
    first = [batch] if batch else []
    left = arranged(op, a, [*first, rows, inner], sizes)
    right = arranged(op, b, [*first, inner, columns], sizes)
    letters = batch + rows + columns
    return op.reshape(op.MatMul(left, right), [sizes[letter] for letter in letters]), letters


def replace(op: Builder, node: ir.Node) -> ir.Value:
    values = [argument(node, index) for index in range(len(node.inputs))]
    spelt, result = letters_of(op.given(node, "equation"), [len(shape(v)) for v in values])
    sizes: dict[str, int] = {}
    terms: list[Term] = []
    for value, letters in zip(values, spelt, strict=True):
        require(len(set(letters)) == len(letters))  # No diagonal.
        # An axis of 1 may be broadcast, so it is left out.
        long = {
            letter: size for letter, size in zip(letters, shape(value), strict=True) if size != 1
        }
        sizes |= long
        terms.append((op.reshape(value, list(long.values())), "".join(long)))
    while len(terms) > 1:
        needed = result + "".join(letters for _, letters in terms[2:])
        terms[:2] = [product(op, terms[0], terms[1], needed, sizes)]
    return arranged(op, terms[0], [letter if letter in sizes else "" for letter in result], sizes)
