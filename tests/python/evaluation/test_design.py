import numpy as np
import pandas as pd
import pytest

from riskmart.evaluation.comparison import compare
from riskmart.evaluation.design import Design
from riskmart.evaluation.metrics import measure


def survey():
    """Six strata of two or three units. The part has nobody in the first unit."""
    row = np.arange(420)
    probability = 0.02 + (row * 37 % 101) / 150
    unit = row // 30
    return pd.DataFrame(
        {
            "label": ((row * 53 % 97) / 97 < probability * (0.6 + unit % 4 / 4)).astype(int),
            "probability": probability,
            "rule": np.floor(5 * probability + row % 3),
            "weight": 1.0 + row % 7 + unit % 3,
            "stratum": unit % 6,
            "psu": unit,
            "in_part": ((row % 2 == 0) & (unit > 0)).astype(int),
        }
    )


# From tests/benchmarks/metrics_against_r.R on the rows above, with a threshold of 0.3.
BY_R = {
    ("all", "weighted_brier"): (0.198254, 0.181058, 0.21545),
    ("all", "weighted_auc"): (0.720614, 0.66558, 0.775649),
    ("all", "auc"): (0.709298, 0.657683, 0.760913),
    ("part", "weighted_brier"): (0.201581, 0.17545, 0.227711),
    ("part", "weighted_log_loss"): (0.587575, 0.523728, 0.651422),
    ("part", "weighted_net_benefit"): (0.155711, 0.073603, 0.23782),
    ("part", "weighted_prevalence"): (0.364008, 0.316926, 0.413847),
    ("part", "weighted_sensitivity"): (0.786517, 0.675122, 0.867228),
    ("part", "weighted_specificity"): (0.5209, 0.392318, 0.646771),
    ("part", "weighted_precision"): (0.484429, 0.373862, 0.596541),
    ("part", "weighted_calibration_slope"): (0.823998, 0.424127, 1.223869),
    ("part", "weighted_calibration_intercept"): (0.047456, -0.299495, 0.394406),
    ("part", "weighted_auc"): (0.717961, 0.629303, 0.806619),
    ("part", "weighted_auc_difference"): (0.067118, -0.001106, 0.135342),
    ("part", "auc"): (0.725257, 0.65184, 0.798674),
    ("part", "auc_difference"): (0.053657, -0.002497, 0.109811),
}


@pytest.mark.parametrize(("subgroup", "metric"), BY_R)
def test_estimates_and_intervals_match_r(subgroup, metric):
    rows = survey()
    is_weighted = metric.startswith("weighted_")
    design = Design.of(rows.weight, rows.psu, rows.stratum) if is_weighted else Design.simple(len(rows))
    members = np.flatnonzero(rows.in_part | (subgroup == "all"))
    labels, risks, rule = (rows[column].to_numpy()[members] for column in ("label", "probability", "rule"))
    found = measure(labels, risks, 0.3, design[members]) | compare(labels, risks, rule, rule > 2, design[members])
    # R's intervals for an AUC come from the jackknife, or from DeLong's small-sample factors.
    tolerance = 2e-3 if "auc" in metric else 2e-6
    assert found[metric.removeprefix("weighted_")] == pytest.approx(BY_R[subgroup, metric], abs=tolerance)


def test_a_unit_with_no_rows_in_the_cohort_still_counts():
    rows = survey()
    whole = Design.of(rows.weight, rows.psu, rows.stratum)[np.flatnonzero(rows.in_part)]
    part = rows.assign(units=rows.groupby("stratum").psu.transform("nunique")).query("in_part == 1")
    alone = Design.of(part.weight, part.psu, part.stratum, part.units)
    assert alone.standard_error(part.label.to_numpy()) == pytest.approx(whole.standard_error(part.label.to_numpy()))
