"""training/features.py in SQL: reading the marts, for just the columns that a model asks for."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from riskmart.exports.sql.syntax import double, name, text
from riskmart.training.features import Layout

# One wide pivot tries every code on every row, and holds every code for every patient.
CODES_A_PIVOT = 64
LARGEST_SINGLE = "3.4028234663852886e38"


@dataclass(frozen=True)
class Column:
    """A column of the run's matrix. A level is one value of a category."""

    kind: Literal["number", "level", "code"]
    name: str
    feature: str

    @property
    def level(self) -> str:
        return self.name.removeprefix(f"{self.feature}=")


def columns_in(layout: Layout) -> list[Column]:
    return [Column("number", feature, feature) for feature in layout.numbers] + [
        Column("level" if feature in layout.categories else "code", code, feature)
        for code, feature in layout.codes.items()
    ]


def summary_name(pivot: int | None) -> str:
    return "code_sums" if pivot is None else f"codes_{pivot}"


def places_of(pivot: int) -> str:
    return f"place between {pivot * CODES_A_PIVOT} and {(pivot + 1) * CODES_A_PIVOT - 1}"


class Inputs:
    """Hands out aliases, and collects the expressions behind them, by the step of the query that computes them."""

    def __init__(self) -> None:
        # By the number of the pivot, or None for sums over all codes.
        self.of_codes: dict[int | None, dict[str, str]] = defaultdict(dict)
        self.of_patients: dict[str, str] = {}
        self.of_values: dict[str, str] = {}
        self._code_places: dict[str, int] = {}
        self._code_weights: list[dict[str, float]] = []

    def value(self, column: Column) -> str:
        """In single precision, as the model saw it. Null for an unknown number, and for an absent code or level."""
        if column.kind == "code":
            place = self._code_places.setdefault(column.name, len(self._code_places))
            pivot, cell = place // CODES_A_PIVOT, f"max(case when place = {place} then cast(value as float) end)"
            expression = f"{summary_name(pivot)}.{self._alias(self.of_codes[pivot], cell, column.name)}"
        elif column.kind == "level":
            expression = f"case when {self._level_of(column.feature)} = {text(column.level)} then cast(1 as float) end"
        else:
            number = f"cast(patients.{name(column.name)} as float)"
            # Both engines put NaN above every number, so it becomes null along with the infinities.
            expression = f"case when abs({number}) <= cast({LARGEST_SINGLE} as float) then {number} end"
        return self._alias(self.of_patients, expression, column.name)

    def filled(self, column: Column, is_low: bool) -> str:
        """The value, with an infinity for null, which compares faster."""
        filler = f"cast('{'-' if is_low else ''}infinity' as float)"
        hint = f"{column.name[:40]}_or_{'low' if is_low else 'high'}"
        return self._alias(self.of_values, f"coalesce({self.value(column)}, {filler})", hint)

    def category(self, feature: str) -> str:
        return self._alias(self.of_patients, self._level_of(feature), feature)

    def sum_of_logs(self, weights: dict[str, float]) -> str:
        """Over a patient's codes, weight times log(1 + value). Summed in long form, so thousands cost no more."""
        if not weights:
            return "0e0"
        term = f"weight_{len(self._code_weights)} * sign(value) * ln(1 + abs(value))"
        self._code_weights.append(weights)
        summed = self._alias(self.of_codes[None], f"sum({term})", "code_terms")
        return self._alias(self.of_patients, f"coalesce({summary_name(None)}.{summed}, 0e0)", "code_terms")

    def used_codes(self) -> str:
        """A relation named `used`, with each code's weights, and its place if it is pivoted."""
        names = ["feature", "place", *(f"weight_{index}" for index in range(len(self._code_weights)))]
        rows = (
            [text(code), str(self._code_places.get(code, -1)), *(double(of.get(code, 0)) for of in self._code_weights)]
            for code in dict.fromkeys(chain(self._code_places, *self._code_weights))
        )
        values = ",\n".join(f"        ({', '.join(row)})" for row in rows)
        return f"(values\n{values}\n    ) as used ({', '.join(names)})"

    def _level_of(self, feature: str) -> str:
        return f"coalesce(cast(patients.{name(feature)} as string), '')"

    def _alias(self, step: dict[str, str], expression: str, hint: str) -> str:
        # The number keeps aliases apart, whatever the hint loses.
        number = sum(map(len, self.of_codes.values())) + len(self.of_patients) + len(self.of_values)
        return step.setdefault(expression, f"x{number}_{re.sub('[^a-z0-9]', '_', hint.lower())[:50]}")
