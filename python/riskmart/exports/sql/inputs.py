"""training/features.py in SQL: reading the marts, for just the columns that a model asks for."""

import re
from dataclasses import dataclass
from typing import Literal

from riskmart.exports.sql.syntax import double, name, text
from riskmart.training.features import Layout

CODE_VALUE = "cast(codes.value as float)"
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


class Inputs:
    """Hands out aliases, and collects the expressions behind them, by the step of the query that computes them."""

    def __init__(self) -> None:
        self.of_codes: dict[str, str] = {}
        self.of_patients: dict[str, str] = {}
        self.of_values: dict[str, str] = {}
        self._code_places: dict[str, int] = {}
        self._code_weights: list[dict[str, float]] = []

    def value(self, column: Column) -> str:
        """In single precision, as the model saw it. Null for an unknown number, and for an absent code or level."""
        if column.kind == "code":
            place = self._code_places.setdefault(column.name, len(self._code_places))
            cell = f"max(case when used.place = {place} then {CODE_VALUE} end)"
            expression = f"codes.{self._alias(self.of_codes, cell, column.name)}"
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
        for code in weights:
            self._code_places.setdefault(code, len(self._code_places))
        term = f"used.weight_{len(self._code_weights)} * sign(codes.value) * ln(1 + abs(codes.value))"
        self._code_weights.append(weights)
        summed = self._alias(self.of_codes, f"sum({term})", "code_terms")
        return self._alias(self.of_patients, f"coalesce(codes.{summed}, 0e0)", "code_terms")

    def used_codes(self) -> str:
        """A relation named `used`, with each code's place and weights."""
        names = ["feature", "place", *(f"weight_{index}" for index in range(len(self._code_weights)))]
        rows = (
            ", ".join([text(code), str(place), *(double(weights.get(code, 0)) for weights in self._code_weights)])
            for code, place in self._code_places.items()
        )
        return "(values\n" + ",\n".join(f"        ({row})" for row in rows) + f"\n    ) as used ({', '.join(names)})"

    def _level_of(self, feature: str) -> str:
        return f"coalesce(cast(patients.{name(feature)} as string), '')"

    def _alias(self, step: dict[str, str], expression: str, hint: str) -> str:
        # The number keeps aliases apart, whatever the hint loses.
        number = len(self.of_codes) + len(self.of_patients) + len(self.of_values)
        return step.setdefault(expression, f"x{number}_{re.sub('[^a-z0-9]', '_', hint.lower())[:50]}")
