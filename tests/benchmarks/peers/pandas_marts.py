"""The pharmacy marts and labels in pandas, from the Datathon's layout: python pandas_marts.py FOLDER OUTPUT.

It is the peer of pharmacy_build.py and the tests' second opinion. It is written for speed: Arrow's parser, only the
columns needed, whole numbers for ids, and categories for names. It checks nothing.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

SEEDS = Path(__file__).parents[3] / "seeds" / "drugs"
COLUMNS = {
    "Patient_ID": "patient_id",
    "Drug_ID": "drug",
    "Prescriber_ID": "prescriber",
    "Store_ID": "store",
    "Dispense_Week": "day",
}
YEAR, EPOCH = pd.DateOffset(years=1), pd.Timestamp("1970-01-01")


def read_fills(path):
    types = dict.fromkeys(COLUMNS, "int32[pyarrow]") | {"Dispense_Week": "date32[pyarrow]"}
    fills = pd.read_csv(path, sep="\t", usecols=list(COLUMNS), engine="pyarrow", dtype_backend="pyarrow")
    return fills.astype(types).astype("int32[pyarrow]").astype("int32").rename(columns=COLUMNS)


def number(date):
    return (date - EPOCH).days


def long(values, family):
    """`values` is indexed by patient and level."""
    names = family + ":" + values.index.levels[1].astype(str)
    return pd.DataFrame(
        {
            "patient_id": values.index.get_level_values(0),
            "feature": pd.Categorical.from_codes(values.index.codes[1], names),
            "value": values.to_numpy(float),
        }
    )


def by_group(drug_counts, groups):
    return drug_counts.reset_index(name="fills").merge(groups).groupby(["patient_id", "group"]).fills.sum()


def as_of(date, fills, people, illnesses, classes):
    past = fills[fills.day < number(date)]
    year_starts = [number(date - back * YEAR) for back in range(50, 0, -1)]
    years_back = len(year_starts) + 1 - np.searchsorted(year_starts, past.day, side="right")
    by_year = {back: part.groupby(["patient_id", "drug"]).size() for back, part in past.groupby(years_back)}
    ever = past.groupby(["patient_id", "drug"]).size()
    half_year = past[past.day >= number(date - pd.DateOffset(months=6))].groupby(["patient_id", "drug"]).size()
    counts = {
        "drug": ever,
        "drug_last_half_year": half_year,
        "drug_class": by_group(ever, classes),
        "illness": by_group(ever, illnesses),
        "illness_last_year": by_group(by_year[1], illnesses),
    } | {"drug_last_year" if back == 1 else f"drug_year_{back}": part for back, part in by_year.items()}
    prescribers = past.groupby(["patient_id", "prescriber"]).size()
    stores = past.groupby(["patient_id", "store"]).size()
    codes = [long(np.log1p(values), family) for family, values in counts.items()]
    codes += [long(prescribers.clip(upper=1), "prescriber")]
    codes += [long(stores / stores.groupby("patient_id").transform("sum"), "store")]
    features = pd.api.types.union_categoricals([part.pop("feature") for part in codes])
    codes = pd.concat(codes, ignore_index=True).assign(feature=features, index_date=date)

    is_new_patient = past.patient_id.diff() != 0
    days = past.assign(gap=past.day.diff().mask(is_new_patient))
    days = days[days.gap != 0].groupby("patient_id")
    diabetes = fills[fills.drug.isin(illnesses.drug[illnesses.group == "diabetes"])]
    diabetes_days = diabetes[diabetes.day < number(date)].groupby("patient_id").day
    patients = pd.DataFrame(
        {
            "days_since_last_diabetes_fill": number(date) - diabetes_days.max(),
            "days_since_first_diabetes_fill": number(date) - diabetes_days.min(),
            "fills": ever.groupby("patient_id").sum(),
            "fills_last_year": by_year[1].groupby("patient_id").sum(),
            "distinct_drugs": ever.groupby("patient_id").size(),
            "distinct_drugs_last_year": by_year[1].groupby("patient_id").size(),
            "distinct_prescribers": prescribers.groupby("patient_id").size(),
            "distinct_stores": stores.groupby("patient_id").size(),
            "fill_days": days.size(),
            "days_since_last_fill": number(date) - days.day.max(),
            "tenure_days": number(date) - days.day.min(),
            "mean_gap_days": days.gap.mean(),
            "longest_gap_days": days.gap.max(),
            "gap_sd_days": days.gap.std(),
        }
    ).fillna({"fills_last_year": 0, "distinct_drugs_last_year": 0})
    people = people.loc[patients.index]
    birth_year = people.year_of_birth.where(people.year_of_birth > 1900)
    cases = diabetes.patient_id[diabetes.day.between(number(date), number(date + YEAR) - 1)]
    is_observed = number(date + YEAR) <= fills.day.max() + 7
    return codes, patients.assign(
        index_date=date,
        birth_year=birth_year,
        is_birth_year_known=birth_year.notna().astype(int),
        age_years=(date - pd.Timedelta(days=1)).year - birth_year,
        is_female=(people.gender == "F").astype(int),
        is_male=(people.gender == "M").astype(int),
        postcode=people.postcode,
        has_prior_diabetes_drug=patients.days_since_last_diabetes_fill.notna().astype(int),
        label=patients.index.isin(cases).astype(float) if is_observed else np.nan,
    ).rename_axis("patient_id").reset_index()


def main(folder, output):
    look_ups = folder / "Lookups"
    people = pd.read_csv(look_ups / "patients.txt", sep="\t", index_col="Patient_ID", dtype={"postcode": str})
    illnesses = pd.read_csv(look_ups / "ChronicIllness_LookUp.txt", sep="\t")
    illnesses = pd.DataFrame({"drug": illnesses.MasterProductID, "group": illnesses.ChronicIllness.str.lower()})
    drugs = pd.read_csv(look_ups / "Drug_LookUp.txt", sep="\t")
    drugs = drugs.merge(
        pd.read_csv(SEEDS / "drug_ingredients.csv"), left_on="GenericIngredientName", right_on="ingredient"
    )
    classes = pd.DataFrame({"drug": drugs.MasterProductID, "group": drugs.drug_class})
    illnesses, classes = (groups.astype({"group": "category"}) for groups in (illnesses, classes))

    fills = pd.concat(map(read_fills, (folder / "Transactions").iterdir()), ignore_index=True)
    fills = fills[fills.patient_id.isin(people.index)].sort_values(["patient_id", "day"])
    end = EPOCH + pd.Timedelta(days=int(fills.day.max()) + 7)
    output.mkdir(parents=True, exist_ok=True)
    for date in (end - YEAR, end):
        codes, patients = as_of(date, fills, people, illnesses, classes)
        codes.to_parquet(output / f"codes-{date:%Y%m%d}.parquet")
        patients.to_parquet(output / f"patients-{date:%Y%m%d}.parquet")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
