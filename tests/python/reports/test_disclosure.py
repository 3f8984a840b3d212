import numpy as np
import pandas as pd
import pytest

from riskmart.reports.disclosure import coarse_levels, groups_to_show, merge_small_steps, overlapping_groups_to_show


def test_a_small_group_takes_the_next_smallest_with_it():
    groups = pd.DataFrame({"n": [500, 300, 200], "positives": [60, 30, 4]}, index=["large", "middle", "small"])
    assert list(groups_to_show(11, groups, 1000, 94)) == ["large"]
    assert list(groups_to_show(4, groups, 1000, 94)) == ["small", "middle", "large"]


def test_a_few_people_in_no_group_do_not_show_by_subtraction():
    groups = pd.DataFrame({"n": [500, 497], "positives": [60, 30]}, index=["female", "male"])
    assert list(groups_to_show(11, groups, 1000, 91)) == ["female"]


def test_a_group_that_nearly_fills_another_is_withheld():
    groups = pd.DataFrame({"n": [800, 700, 200], "positives": [17, 15, 77]}, index=["untreated", "adults", "treated"])
    assert list(overlapping_groups_to_show(11, groups, 1000, 94)) == ["untreated", "treated"]


def test_small_steps_are_counted_with_another():
    assert merge_small_steps(11, [("a", 900), ("b", 3), ("c", 40)]) == [("a", 900), ("c; or: b", 43)]
    assert merge_small_steps(11, [("a", 2), ("b", 3)]) == [("b; or: a", None)]


@pytest.mark.parametrize("seed", range(20))
def test_every_step_of_a_curve_holds_enough_of_each_class(seed):
    labels = np.random.default_rng(seed).random(600) < np.linspace(0.9, 0, 600) ** (1 + seed % 4)
    cases, others = np.cumsum(labels), np.cumsum(~labels)
    ends = coarse_levels(11, cases, others)
    assert len(ends) > 3
    assert ends[-1] == 599
    assert min(np.diff(cases[ends], prepend=0).min(), np.diff(others[ends], prepend=0).min()) >= 11
