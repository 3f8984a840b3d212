"""A last check for leaks that the catalog does not know. It looks at one feature at a time."""

from collections.abc import Iterator

import numpy as np

from riskmart.errors import LeakError
from riskmart.estimators.matrix import FeatureMatrix

TELLING_AUC = 0.9
LEAST_MARKED = 50
LEAST_POSITIVE_SHARE = 0.9
# "Far above the base rate", as a multiple of its odds, so that it means something at any base rate.
LEAST_ODDS_RATIO = 10
MOST_SHOWN = 8


def audit(matrix: FeatureMatrix, labels: np.ndarray, features: list[str], exempt: set[str], task: str) -> None:
    """`features` names the catalog's feature behind each column."""
    columns = [column for column, feature in enumerate(features) if feature not in exempt]
    names = matrix.names
    findings = [
        f"{names[column]} {finding}"
        for column, finding in zip(columns, _findings(matrix, labels, columns), strict=True)
        if finding
    ]
    if findings:
        more = f"; and {len(findings) - MOST_SHOWN} more" if len(findings) > MOST_SHOWN else ""
        raise LeakError(
            f"Training stopped on a likely leak into {task}: {'; '.join(findings[:MOST_SHOWN])}{more}. "
            "In seeds/leak_rules.csv, bar each feature or declare it known_beforehand, then build again."
        )


def _findings(matrix: FeatureMatrix, labels: np.ndarray, columns: list[int]) -> Iterator[str | None]:
    totals = len(labels), int(labels.sum())
    first_code = len(matrix.number_names)
    for column in matrix.numbers.T[[place for place in columns if place < first_code]]:
        is_known = ~np.isnan(column)
        yield _judge(column[is_known], labels[is_known], totals, rest_is_zero=False)
    codes = matrix.codes[:, [place - first_code for place in columns if place >= first_code]].tocsc()
    for start, end in zip(codes.indptr, codes.indptr[1:], strict=False):
        yield _judge(codes.data[start:end], labels[codes.indices[start:end]], totals, rest_is_zero=True)


def _judge(values: np.ndarray, labels: np.ndarray, totals: tuple[int, int], rest_is_zero: bool) -> str | None:
    """`values` are a column's stored entries. The other rows are zero or missing."""
    levels, level_of_row = np.unique(values, return_inverse=True)
    sizes, positives = np.bincount(level_of_row), np.bincount(level_of_row, labels).astype(int)
    rest = totals[0] - len(labels), totals[1] - int(labels.sum())
    marks = {
        "is zero or absent" if rest_is_zero else "is missing": rest,
        "is present": (len(labels), int(labels.sum())),
        **{f"is {levels[i]:g}": (sizes[i], positives[i]) for i in np.flatnonzero(sizes >= LEAST_MARKED)},
    }
    for mark, (size, cases) in marks.items():
        if _is_telling(size, cases, totals[1] / totals[0]):
            return f"{mark} for {size} people, {cases / size:.0%} of them positive"
    # A model may rank the other rows below the values or above them, or for a code at zero.
    places = {0, len(levels), int(np.searchsorted(levels, 0)) if rest_is_zero else 0}
    areas = [_auc(np.insert(sizes, place, rest[0]), np.insert(positives, place, rest[1])) for place in places]
    best = max(max(areas), 1 - min(areas))
    return f"alone has an AUC of {best:.2f}" if best >= TELLING_AUC else None


def _is_telling(size: int, cases: float, base_rate: float) -> bool:
    if size < LEAST_MARKED or cases / size < LEAST_POSITIVE_SHARE:
        return False
    return cases * (1 - base_rate) >= LEAST_ODDS_RATIO * base_rate * (size - cases)


def _auc(sizes: np.ndarray, positives: np.ndarray) -> float:
    negatives = sizes - positives
    return float(positives @ (np.cumsum(negatives) - negatives / 2) / (positives.sum() * negatives.sum()))
