"""Keeping small counts out of a report, both as they are and as the difference of two others."""

import numpy as np
import pandas as pd

LEAST_PEOPLE = 11


def can_show(least: int, *counts: float) -> bool:
    """`least` is the fewest rows that are sure to be LEAST_PEOPLE people."""
    return all(round(count) >= least for count in counts)


def is_safe_remainder(least: int, left: np.ndarray) -> bool:
    """What groups leave of their totals. Groups that overlap leave less than nothing, and give nothing away."""
    return not left.any() or bool((left < 0).any()) or can_show(least, *left)


def groups_to_show(least: int, groups: pd.DataFrame, n: int, positives: int) -> pd.Index:
    """Of groups that share out the rows, those large enough, while what they leave of the totals is too."""
    cells = pd.DataFrame({"cases": groups.positives, "others": groups.n - groups.positives})
    shown = cells[cells.min(axis=1) >= least].sort_values("cases", kind="stable")
    while len(shown) and not is_safe_remainder(least, np.array([positives, n - positives]) - shown.sum().to_numpy()):
        shown = shown[1:]
    return shown.index


def overlapping_groups_to_show(least: int, groups: pd.DataFrame, n: int, positives: int) -> pd.Index:
    """Those large enough, and not nearly the whole of the rows or of a larger group that they may lie in."""
    shown, larger = [], [np.array([positives, n - positives])]
    for name, group in groups.sort_values("n", ascending=False, kind="stable").iterrows():
        cells = np.array([group.positives, group.n - group.positives])
        if can_show(least, *cells) and all(is_safe_remainder(least, other - cells) for other in larger):
            shown.append(name)
            larger.append(cells)
    return pd.Index(shown)


def merge_small_steps(least: int, steps: list[tuple[str, int]]) -> list[tuple[str, int | None]]:
    """Counts each small step with the next smallest. The count is None if all together are too few."""
    merged = dict(steps)
    while len(merged) > 1 and min(merged.values()) < least:
        small, host = sorted(merged, key=merged.__getitem__)[:2]
        count = merged.pop(small)
        merged = {
            f"{step}; or: {small}" if step == host else step: rows + count * (step == host)
            for step, rows in merged.items()
        }
    return [(step, rows if rows >= least else None) for step, rows in merged.items()]


def coarse_levels(least: int, cases: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The last level of each step of a curve, given running counts. Every step holds `least` of each class."""
    ends: list[int] = []
    found = passed = 0
    while True:
        end = int(max(np.searchsorted(cases, found + least), np.searchsorted(others, passed + least)))
        if end >= len(cases) or cases[-1] - cases[end] < least or others[-1] - others[end] < least:
            return np.array([*ends, len(cases) - 1])
        ends.append(end)
        found, passed = cases[end], others[end]
