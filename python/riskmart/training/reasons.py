"""The features that raise each patient's risk the most."""

import numpy as np
import pandas as pd
import pyarrow as pa

from riskmart.errors import RunError
from riskmart.estimators.contributions import contributions, summing
from riskmart.estimators.ensemble import Ensemble
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.training.features import Layout

# Contributions are dense while they are ranked.
CELLS_AT_ONCE = 5_000_000
REASON = pa.struct(
    {
        "rank": pa.int32(),
        "feature": pa.string(),
        "description": pa.string(),
        "value": pa.string(),
        "contribution": pa.float64(),
    }
)
REASONS = pa.field("reasons", pa.list_(REASON))


def top_reasons(
    ensemble: Ensemble, layout: Layout, matrix: FeatureMatrix, descriptions: dict[str, str], count: int
) -> pa.Array:
    """A list of up to `count` reasons for each row, the strongest first."""
    if not count:
        return pa.nulls(len(matrix), REASONS.type)
    step = max(CELLS_AT_ONCE // matrix.shape[1], 1)
    parts = (matrix[start : start + step] for start in range(0, len(matrix), step))
    return pa.concat_arrays([_reasons(ensemble, layout, part, descriptions, count) for part in parts])


def _reasons(
    ensemble: Ensemble, layout: Layout, matrix: FeatureMatrix, descriptions: dict[str, str], count: int
) -> pa.Array:
    by_column = contributions(ensemble, matrix)
    if by_column is None:
        raise RunError("This run's model cannot be split by feature. Leave out --reasons, or promote another run.")
    feature_of_column, features = pd.factorize(np.array(layout.features, object))
    by_feature = (by_column @ summing(feature_of_column, len(features))).toarray()
    strongest = np.argsort(-by_feature, axis=1, kind="stable")[:, :count]
    rows, ranks = np.nonzero(np.take_along_axis(by_feature, strongest, axis=1) > 0)
    chosen = strongest[rows, ranks]
    names = features[chosen]
    values = _values(layout, matrix, rows, names)
    fields = [ranks + 1, names, [descriptions.get(name) for name in names], values, by_feature[rows, chosen]]
    reasons = pa.StructArray.from_arrays(
        [pa.array(field, kind.type) for field, kind in zip(fields, REASON, strict=True)], fields=list(REASON)
    )
    return pa.ListArray.from_arrays(np.searchsorted(rows, np.arange(len(matrix) + 1)), reasons)


def _values(layout: Layout, matrix: FeatureMatrix, rows: np.ndarray, features: np.ndarray) -> list[str | None]:
    """As text, since a category's value is its level. None where it is unknown."""
    cells = matrix.codes.tocoo()
    held = {}
    for row, column, value in zip(cells.row.tolist(), cells.col.tolist(), cells.data.tolist(), strict=True):
        code = matrix.code_names[column]
        feature = layout.codes[code]
        held[row, feature] = f"{value:.5g}" if code == feature else code.removeprefix(f"{feature}=") or None
    place_of_number = {name: place for place, name in enumerate(layout.numbers)}

    def value_of(row: int, feature: str) -> str | None:
        if feature in place_of_number:
            number = matrix.numbers[row, place_of_number[feature]]
            return None if np.isnan(number) else f"{number:.5g}"
        return held.get((row, feature), None if feature in layout.categories else "0")

    return [value_of(row, feature) for row, feature in zip(rows.tolist(), features, strict=True)]
