"""The peer: about 1,000 features from Kaggle's training files, by featuretools. Run it in its own environment.

python featuretools_features.py TRAINING_FOLDER OUTPUT
"""

import sys
import warnings
from pathlib import Path

import featuretools as ft
import pandas as pd

VITALS = ["Height", "Weight", "BMI", "SystolicBP", "DiastolicBP", "RespiratoryRate", "Temperature"]
# A table's numbers to summarise, and how many of the commonest levels of each category to count.
TABLES = {
    "Transcript": ([*VITALS, "VisitYear"], {"PhysicianSpecialty": 60}),
    "Diagnosis": (["Acute", "StartYear"], {"ICD9Code": 617}),
    "Medication": ([], {"MedicationName": 200}),
    "Prescription": (["NumberOfRefills", "RefillAsNeeded", "GenericAllowed"], {}),
    "Allergy": ([], {"AllergyType": 18, "ReactionName": 25}),
    "PatientSmokingStatus": ([], {"SmokingStatusGuid": 10}),
    "LabResult": ([], {}),
}


def read(folder, table, numbers, categories):
    columns = list({f"{table}Guid", "PatientGuid", *numbers, *categories})
    rows = pd.read_csv(folder / f"training_Sync{table}.csv", usecols=columns, dtype=dict.fromkeys(categories, str))
    if "ICD9Code" in rows:
        rows["ICD9Code"] = rows.ICD9Code.str.split(".").str[0].str.upper()
    # Stated types spare featuretools its slow inference.
    types = dict.fromkeys(columns, "Unknown") | dict.fromkeys(numbers, "Double")
    return rows, types | dict.fromkeys(categories, "Categorical")


def main(folder, output):
    entities = ft.EntitySet()
    patients, types = read(folder, "Patient", ["YearOfBirth"], ["Gender", "State"])
    entities.add_dataframe(patients, "Patient", index="PatientGuid", logical_types=types)
    for table, (numbers, levels) in TABLES.items():
        rows, types = read(folder, table, numbers, levels)
        entities.add_dataframe(rows, table, index=f"{table}Guid", logical_types=types)
        entities.add_relationship("Patient", "PatientGuid", table, "PatientGuid")
        if levels:
            common = {column: rows[column].value_counts().index[:most].tolist() for column, most in levels.items()}
            entities.add_interesting_values(dataframe_name=table, values=common)
    matrix, _ = ft.dfs(
        entityset=entities,
        target_dataframe_name="Patient",
        agg_primitives=["count", "min", "max", "mean", "median"],
        where_primitives=["count"],
        trans_primitives=[],
        max_depth=1,
    )
    matrix.to_pickle(output)
    print(f"{matrix.shape[1]:,} features")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    main(Path(sys.argv[1]), sys.argv[2])
