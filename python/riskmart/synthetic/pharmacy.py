"""Synthetic pharmacy purchases of 2011 to 2016, in the generic layout or the Melbourne Datathon's.

As in the Datathon, a patient has about 106 fills, and 558,000 patients have 7,000 drugs between them.
"""

from collections.abc import Iterator
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.special import expit

from riskmart.settings import project_folder
from riskmart.sql import literal

FIRST_DAY = np.datetime64("2011-01-02")
DAYS = 2191
PATIENTS_PER_FILE = 11_200
MOST_DRUGS = 7_000
# The illnesses that make diabetes likelier, and the start of an ATC code for the drugs of some.
RISKY_ILLNESSES = ("lipids", "hypertension")
ATC_STARTS = {"diabetes": "A10BA", "lipids": "C10AA", "hypertension": "C09AA", "depression": "N06AB"}

GENERIC = {
    "patients.csv": "from patients",
    "fills-{part:02}.parquet": """
        select patient_id::varchar as patient_id, dispensed_on, drug, prescriber_id, store_id, atc_code
        from fills join drugs using (drug_id) order by all
    """,
}
DATATHON = {
    "Lookups/patients.txt": """
        select patient_id as Patient_ID, sex as gender, coalesce(birth_year, 1900) as year_of_birth, postcode
        from patients
    """,
    "Lookups/Drug_LookUp.txt": """
        select drug_id as MasterProductID, drug as MasterProductFullName, ingredient as GenericIngredientName,
            coalesce(atc_code, 'UNKNOWN') as ATCLevel5Code
        from drugs
    """,
    "Lookups/ChronicIllness_LookUp.txt": """
        select upper(illness[1]) || illness[2:] as ChronicIllness, drug_id as MasterProductID,
            drug as MasterProductFullName
        from drugs where illness is not null
    """,
    "Transactions/patients_{part}.txt": """
        select
            patient_id as Patient_ID, store_id as Store_ID, prescriber_id as Prescriber_ID, drug_id as Drug_ID,
            'F' as SourceSystem_Code, sunday - 28 as Prescription_Week, sunday as Dispense_Week,
            'DRUG' || drug_id as Drug_Code, drug_id || 'X' as NHS_Code, 0 as IsDeferredScript, 30 as Script_Qty,
            30 as Dispensed_Qty, 180 as MaxDispense_Qty, 6.1 as PatientPrice_Amt, drug_id / 100 as WholeSalePrice_Amt,
            0.0 as GovernmentReclaim_Amt, 5 as RepeatsTotal_Qty, 2 as RepeatsLeft_Qty, 0 as StreamlinedApproval_Code
        from (select *, dispensed_on - dayofweek(dispensed_on)::integer as sunday from fills)
    """,
}


def write_pharmacy(folder: Path, patients: int, random: np.random.Generator, layout: dict[str, str] = GENERIC) -> None:
    """`layout` gives each file's query. A file with `part` in its name is written for each batch of patients."""
    people, drugs = _people(patients, random), _drugs(min(MOST_DRUGS, patients // 5), random)
    with duckdb.connect() as database:
        database.register("patients", people.drop(columns="risk"))
        database.register("drugs", drugs)
        for name, query in layout.items():
            if "{part" not in name:
                _write(database, query, folder / name)
                continue
            for part, fills in enumerate(_batches(people, drugs, random), start=1):
                database.register("fills", fills)
                _write(database, query, folder / name.format(part=part))


def _write(database: duckdb.DuckDBPyConnection, query: str, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    options = {".csv": "format csv", ".txt": "format csv, delimiter '\t'", ".parquet": "compression zstd"}
    database.execute(f"copy ({query}) to {literal(path)} ({options[path.suffix]})")


def _people(count: int, random: np.random.Generator) -> pd.DataFrame:
    age = np.clip(random.normal(56, 18, count), 6, 95).astype(int)
    return pd.DataFrame(
        {
            "patient_id": np.arange(1, count + 1),
            "birth_year": pd.Series(2016 - age, dtype="Int64").mask(random.random(count) < 0.1),
            "sex": random.choice(["F", "M", "U"], count, p=[0.46, 0.33, 0.21]),
            "postcode": np.char.zfill((800 + 3 * _skewed(min(2500, count // 50), count, random)).astype(str), 4),
            "risk": 0.5 * (age - 56) / 18 + 0.85 * random.normal(size=count),
        }
    )


def _drugs(count: int, random: np.random.Generator) -> pd.DataFrame:
    """Strengths of the seed's ingredients, the commonest first. Every other one is for a chronic illness."""
    seeds = project_folder() / "seeds" / "drugs"
    known = pd.read_csv(seeds / "drug_ingredients.csv").merge(pd.read_csv(seeds / "drug_classes.csv"))
    drugs = known.sample(count, replace=True, random_state=random, ignore_index=True)
    for place, illness in enumerate(ATC_STARTS):
        rows = drugs.index[2 * place :: 4 * len(ATC_STARTS)]
        chosen = known[known.illness == illness].sample(len(rows), replace=True, random_state=random)
        drugs.loc[rows] = chosen.to_numpy()
    strength = 5 * (drugs.groupby("ingredient").cumcount() + 1)
    return drugs.assign(
        drug_id=np.arange(count),
        drug=drugs.ingredient.str.upper() + " " + strength.astype(str) + " MG",
        atc_code=drugs.illness.map(ATC_STARTS) + "01",
    )


def _batches(people: pd.DataFrame, drugs: pd.DataFrame, random: np.random.Generator) -> Iterator[pa.Table]:
    for start in range(0, len(people), PATIENTS_PER_FILE):
        batch = people[start : start + PATIENTS_PER_FILE]
        yield _fills(_courses(batch, drugs, random), len(people), random)


def _courses(people: pd.DataFrame, drugs: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    """One row a run of refills of one drug. A hidden risk drives both the risky illnesses and diabetes."""
    is_diabetes, is_risky = drugs.illness == "diabetes", drugs.illness.isin(RISKY_ILLNESSES)
    is_other = ~is_diabetes & ~is_risky
    risk = people.risk.to_numpy()
    has_diabetes = random.random(len(people)) < expit(1.4 * risk - 1.7)
    # Which drugs, how many courses a patient, and their mean length in days.
    kinds = [
        (is_diabetes, has_diabetes * (1 + random.poisson(0.5, len(people))), 4000),
        (is_risky, random.poisson(3 * expit(1.5 * risk)), 2000),
        (is_other, random.poisson(1.42, len(people)), 1060),
        (is_other, random.poisson(10.0, len(people)), 40),
    ]
    courses = []
    for is_kind, counts, mean_days in kinds:
        choices, size = drugs.drug_id[is_kind].to_numpy(), counts.sum()
        start = random.integers(-mean_days // 2, DAYS, size)
        columns = {
            "patient_id": np.repeat(people.patient_id.to_numpy(), counts),
            "drug_id": choices[_skewed(len(choices), size, random)],
            "start": start,
            "end": np.minimum(start + 1 + random.exponential(mean_days, size).astype(int), DAYS),
        }
        courses.append(pd.DataFrame(columns))
    return pd.concat(courses).sort_values("patient_id", kind="stable")


def _fills(courses: pd.DataFrame, patients: int, random: np.random.Generator) -> pa.Table:
    refills = ((courses.end - courses.start).to_numpy() + 29) // 30
    course = np.repeat(np.arange(len(courses)), refills)
    refill = np.arange(len(course)) - np.repeat(np.cumsum(refills) - refills, refills)
    day = courses.start.to_numpy()[course] + 30 * refill + random.integers(0, 8, len(course))
    patient = courses.patient_id.to_numpy()

    def provider(count: int, loyalty: float) -> np.ndarray:
        is_usual = random.random(len(courses)) < loyalty
        return np.where(is_usual, patient % count, random.integers(0, count, len(courses)))[course] + 1

    fills = {
        "patient_id": patient[course],
        "dispensed_on": FIRST_DAY + day,
        "drug_id": courses.drug_id.to_numpy()[course],
        "prescriber_id": provider(patients // 12, 0.7),
        "store_id": provider(patients // 200 + 3, 0.85),
    }
    return pa.table(fills).filter((day >= 0) & (day < DAYS))


def _skewed(levels: int, size: int, random: np.random.Generator) -> np.ndarray:
    """Numbers below `levels`, the low ones far commoner."""
    return (levels * random.random(size) ** 3).astype(int)
