import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from riskmart import RiskmartError, add_best_levels, get_best_levels, pivot

NAN = np.nan
NAMES = ("id", "drug", "ill")
ORDER = ["statin", "insulin", "aspirin", "metformin"]


@pytest.fixture
def wide():
    return pd.DataFrame({"id": [6, 1, 2, 3, 4, 5], "ill": list("NYYYNN")}, index=list("uvwxyz"))


@pytest.fixture
def long():
    """Shares of the ill: insulin 2/2, metformin 2/3, aspirin 1/3, statin 0/2. Patient 6 has no rows."""
    rows = [(1, "insulin", 2.0), (1, "insulin", 3.0), (2, "insulin", 1.0), (4, "statin", 4.0), (5, "statin", NAN)]
    rows += [(id, "metformin", 1.0) for id in (1, 3, 4)] + [(id, "aspirin", 1.0) for id in (3, 4, 5)]
    return pd.DataFrame(rows, columns=["id", "drug", "years"])


def test_importing_riskmart_does_not_load_pandas():
    code = "import riskmart, sys; assert not {'pandas', 'jinja2', 'sklearn'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(("n_levels", "count"), [(1, 1), (3, 3), (np.int64(2), 2), (9, 4), (np.inf, 4), (None, 4)])
def test_shorter_results_are_prefixes(wide, long, n_levels, count):
    assert get_best_levels(wide, long, *NAMES, n_levels) == ORDER[:count]


@pytest.mark.parametrize(
    ("yes", "no", "positive_class"),
    [(1, 0, None), (1.0, 0.0, None), (True, False, None), (True, False, 1), (1, 2, 1), ("it's", "no", "it's")],
)
def test_ways_to_write_two_classes(wide, long, yes, no, positive_class):
    wide["ill"] = wide.ill.map({"Y": yes, "N": no})
    assert get_best_levels(wide, long, *NAMES, positive_class=positive_class) == ORDER


def test_positive_class_swaps_the_sides_and_allows_a_third_class(wide, long):
    assert get_best_levels(wide, long, *NAMES, positive_class="N") == ["insulin", "statin", "metformin", "aspirin"]
    wide.loc["u", "ill"] = "maybe"
    assert get_best_levels(wide.astype({"ill": "category"}), long, *NAMES, positive_class="Y") == ORDER


def test_min_obs_counts_ids_not_rows(wide, long):
    assert get_best_levels(wide, long, *NAMES, min_obs=3) == ["aspirin", "metformin"]
    with pytest.warns(UserWarning, match="min_obs"):
        assert_frame_equal(add_best_levels(wide, long, *NAMES, min_obs=4), wide)


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"ill": [None, *"YYYNN"]}, {}, "ill is missing or infinite in 1 row"),
        ({"ill": [np.inf, 2, 3, 4, 5, 6]}, {}, "ill is missing or infinite"),
        ({"id": [1, 1, 2, 3, 5, 5]}, {}, "Repeated: 1, 5"),
        ({"id": list("612345")}, {}, "only one holds text"),
        ({"ill": "Y"}, {}, "only one class"),
        ({"ill": list("ABABAB")}, {}, "positive_class.*A, B"),
        ({"ill": list("YNMYNM")}, {}, "positive_class.*M, N, Y"),
        ({}, {"positive_class": "yes"}, "positive_class.*N, Y"),
        ({}, {"positive_class": True}, "positive_class.*N, Y"),
        ({}, {"n_levels": "3"}, "n_levels"),
        ({}, {"n_levels": 0}, "n_levels"),
        ({}, {"min_obs": "1"}, "min_obs"),
        ({}, {"cohesion_weight": -1}, "cohesion_weight"),
        ({}, {"method": "best"}, "method"),
        ({}, {"fill": "dose"}, "longsheet needs exactly one column named dose"),
        ({}, {"fun": "sum(1)"}, "fun must name"),
        ({}, {"levels": 3}, "levels must be"),
        ({}, {"levels": "insulin"}, "levels must be"),
        ({}, {"levels": [1, 2]}, "only one holds text"),
        ({}, {"levels": pd.DataFrame()}, "no best levels of drug"),
        ({"drug_statin": 0}, {}, "already a column drug_statin"),
    ],
)
def test_bad_input_is_named(wide, long, change, options, message):
    with pytest.raises(RiskmartError, match=message):
        add_best_levels(wide.assign(**change), long, *NAMES, **options)


def test_names_that_sql_would_confuse_are_refused(wide, long):
    with pytest.raises(RiskmartError, match="differ only in case"):
        get_best_levels(wide.rename(columns={"ill": "ID"}), long, "id", "drug", "ID")


def test_added_columns_count_rows_and_keep_the_table(wide, long):
    expected = wide.assign(drug_insulin=[NAN, 2, 1, NAN, NAN, NAN], drug_statin=[NAN, NAN, NAN, NAN, 1, 1])
    assert_frame_equal(add_best_levels(wide, long, *NAMES, 2), expected)
    assert not wide.attrs


@pytest.mark.parametrize(
    ("options", "cell"),
    [({"fun": "max"}, 1), ({"fill": "years"}, 5), ({"fill": "years", "fun": "mean"}, 2.5), ({"fun": len}, 2)],
)
def test_fill_settings(wide, long, options, cell):
    assert add_best_levels(wide, long, *NAMES, missing_fill=0, **options).drug_insulin.tolist() == [0, cell, 1, 0, 0, 0]


def test_add_passes_cohesion_weight_on(wide, long):
    assert add_best_levels(wide, long, *NAMES, 2, cohesion_weight=0).columns[2:].tolist() == [
        "drug_aspirin",
        "drug_metformin",
    ]


def test_missing_ids_and_levels_match_nothing(wide, long):
    wide = pd.concat([wide, pd.DataFrame({"id": [NAN, NAN], "ill": "Y"})])
    long = pd.concat([long, pd.DataFrame({"id": [NAN, NAN, 1, 99], "drug": ["statin", "other", None, "other"]})])
    assert get_best_levels(wide, long, *NAMES) == ORDER
    assert add_best_levels(wide, long, *NAMES).iloc[-2:, 2:].isna().all(axis=None)


@pytest.mark.parametrize(
    "carrier", [lambda table: table, lambda table: json.loads(json.dumps(table.attrs))["best_levels"]]
)
def test_one_new_patient_gets_the_same_columns_filled_the_same_way(wide, long, carrier):
    trained = add_best_levels(wide, long, *NAMES, 2, fill="years", fun="max", missing_fill=0)
    patient = pd.DataFrame({"id": ["new"]})
    rows = pd.DataFrame({"id": "new", "drug": ["statin", "statin", "unseen"], "years": [2, 7, 1]})
    for meds, statin in [(rows, 7.0), (rows[2:], 0.0), (pd.DataFrame(columns=rows.columns), 0.0)]:
        found = add_best_levels(patient, meds, "id", "drug", levels=carrier(trained))
        assert_frame_equal(found, patient.assign(drug_insulin=0.0, drug_statin=statin))
        assert found.attrs == trained.attrs
    with pytest.raises(RiskmartError, match="stored with fun='max'"):
        add_best_levels(patient, rows, "id", "drug", levels=carrier(trained), fun="sum")


def test_one_table_as_both_and_levels_accumulate(wide, long):
    wide["zip"] = [30, 10, 10, NAN, 20, 20]
    found = add_best_levels(add_best_levels(wide, wide, "id", "zip", "ill", 2), long, *NAMES, 1)
    assert found.columns[3:].tolist() == ["zip_10", "zip_20", "drug_statin"]
    stored = {name: settings["levels"] for name, settings in found.attrs["best_levels"].items()}
    assert stored == {"zip": [20, 10], "drug": ["statin"]}
    patient = pd.DataFrame({"id": [9], "zip": [10]})
    assert add_best_levels(patient, patient, "id", "zip", levels=found).zip_10.tolist() == [1]


def test_ties_follow_a_category_s_order(wide):
    long = pd.DataFrame({"id": 1, "drug": pd.Categorical(list("abc"), categories=list("cab"))})
    assert get_best_levels(wide, long, *NAMES) == ["c", "a", "b"]


def test_an_id_of_two_columns():
    dates = pd.to_datetime(["2020-01-01", "2021-01-01", None])
    wide = pd.DataFrame({"id": ["a", "a", "b"], "on": dates, "ill": [0, 1, 1]})
    long = wide.assign(drug=["statin", "insulin", "insulin"])
    found = add_best_levels(wide, long, ["id", "on"], "drug", "ill", missing_fill=0)
    assert_frame_equal(found, wide.assign(drug_insulin=[0.0, 1, 1], drug_statin=[1.0, 0, 0]))


@pytest.mark.parametrize("seed", range(3))
def test_pivot_equals_pandas(seed):
    random = np.random.default_rng(seed)
    levels = ["A", "a", "it's", '"x"', "{{ y }}", "é", ""]
    long = pd.DataFrame({"the id": random.integers(9, size=60), "a'b": random.choice(levels, 60), "n": range(60)})
    expected = long.pivot_table("n", "the id", "a'b", "mean").add_prefix("a'b_").reset_index()
    assert_frame_equal(pivot(long, "the id", "a'b", "n", "mean"), expected, check_names=False)


def test_pivot_says_what_it_assumed(long, capsys):
    found = pivot(long, "id", "drug", missing_fill=0, extra_cols=["new", "statin"])
    assert found.iloc[0].to_dict() == {
        "id": 1,
        **{"drug_aspirin": 0, "drug_insulin": 2, "drug_metformin": 1, "drug_statin": 0, "drug_new": 0},
    }
    notes = capsys.readouterr().err
    assert "counts as 1" in notes
    assert "summed" in notes
    assert pivot(long, "id", "drug", "years", np.ptp).drug_insulin[:2].tolist() == [1, 0]
    assert not capsys.readouterr().err


def test_pivot_of_text():
    long = pd.DataFrame({"id": ["b", "a", "a"], "drug": "x", "form": ["pill", "pen", "vial"]})
    expected = pd.DataFrame({"id": ["a", "b"], "drug_x": ["pen", "pill"], "drug_y": "it's absent"})
    assert_frame_equal(pivot(long, "id", "drug", "form", "min", "it's absent", ["y"]), expected)
    found = add_best_levels(
        long, pd.DataFrame(columns=long.columns), "id", "drug", levels=["x"], fill="form", fun="min", missing_fill="no"
    )
    assert found.drug_x.tolist() == ["no"] * 3


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"id": NAN}, {}, "id is missing"),
        ({"drug": None}, {}, "drug is missing"),
        ({}, {"fill": "drug"}, "drug is text"),
        ({}, {"fill": "dose"}, "dose"),
        ({}, {"fun": 3}, "fun must name"),
        ({}, {"fun": "nonsense"}, "nonsense"),
        ({}, {"fill": "years", "fun": "sqrt"}, "aggregate"),
        ({}, {"fun": np.sqrt}, "one value"),
    ],
)
def test_pivot_refuses(long, change, options, message):
    with pytest.raises(RiskmartError, match=message):
        pivot(long.assign(**change), "id", "drug", **options)
