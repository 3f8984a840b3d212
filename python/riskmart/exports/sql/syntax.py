"""Pieces of SQL that mean the same to DuckDB, to Spark and, inside a dbt model, to Jinja."""

import re
from collections.abc import Iterable, Sequence

from riskmart.sql import identifier

# The engines escape quotes and backslashes differently, and Jinja and Spark's variables act on braces.
UNSAFE = re.compile(r"(['\\{}\x00-\x1f])")


def text(value: str) -> str:
    parts = [f"chr({ord(part)})" if UNSAFE.fullmatch(part) else f"'{part}'" for part in UNSAFE.split(value) if part]
    return f"concat({', '.join(parts)})" if len(parts) > 1 else "".join(parts) or "''"


def name(value: str) -> str:
    """For use after a dot, where a reserved word needs no quotes."""
    return value if re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", value) else identifier(value)


def double(value: float) -> str:
    """Without an exponent it would be a decimal."""
    digits = repr(float(value))
    return digits if "e" in digits else f"{digits}e0"


def single(value: float) -> str:
    """Nine digits tell any two single-precision numbers apart."""
    return f"cast({double(float(f'{value:.9g}'))} as float)"


def case(branches: Iterable[tuple[str, str]], otherwise: str) -> str:
    whens = " ".join(f"when {condition} then {result}" for condition, result in branches)
    return f"case {whens} else {otherwise} end" if whens else otherwise


def total(terms: Sequence[str]) -> str:
    """Added by halves, since the time to plan an expression grows with its depth, which engines also limit."""
    if len(terms) < 2:
        return "".join(terms) or "0e0"
    half = len(terms) // 2
    return f"({total(terms[:half])}\n            + {total(terms[half:])})"


def line(column: str, knots: Sequence[float], values: Sequence[float], unknown: float) -> str:
    """The line through the points, flat beyond its ends."""
    branches = [(f"{column} <= {double(knots[0])}", double(values[0]))]
    branches += [(f"{column} >= {double(knots[-1])}", double(values[-1]))]
    for start, end, first, last in zip(knots, knots[1:], values, values[1:], strict=False):
        slope = (last - first) / (end - start)
        branches += [(f"{column} < {double(end)}", f"{double(first)} + {double(slope)} * ({column} - {double(start)})")]
    return case(branches, double(unknown))
