"""Synthetic records in the layout of Kaggle's Practice Fusion download, with its quirks and its leaks.

A patient has about a fifth as many rows as a real one, which keeps the sample small.
"""

from dataclasses import dataclass
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
from scipy.special import expit, logit

from riskmart.settings import project_folder
from riskmart.sql import identifier, literal

TEST_SHARE = 0.2
PATIENTS_PER_PRACTICE = 26
SPECIALTIES = {
    "Family Practice": 0.46,
    "Internal Medicine": 0.34,
    "General Practice": 0.08,
    "Psychiatry": 0.03,
    "x Unknown or N/A": 0.03,
    "Cardiovascular Disease": 0.02,
    "Podiatry": 0.02,
    "Endocrinology; Diabetes; & Metabolism": 0.01,
    "Developmental \N{EN DASH} Behavioral Pediatrics": 0.01,
}
# A panel, one of its tests, the unit, and the ends of the normal range.
LAB_TESTS = [
    ("Lipid Panel", "Triglyceride", "mg/dL", 40, 149),
    ("Lipid Panel", "Cholesterol, Total", "mg/dL", 100, 199),
    ("Comp. Metabolic Panel (14)", "Potassium", "mmol/L", 3.5, 5.2),
    ("Comp. Metabolic Panel (14)", "Chloride", "mmol/L", 97, 108),
    ("CBC With Differential/Platelet", "Hemoglobin", "g/dL", 11.5, 15),
    ("TSH", "TSH", "uIU/mL", 0.45, 4.5),
    ("Hemoglobin A1c", "Hemoglobin A1c", "%", 4.8, 5.6),
]
NO_GUID = "00000000-0000-0000-0000-000000000000"


@dataclass
class _Draws:
    """Tables as frames. A whole number in a column named XGuid is a row of table X, and is written as a GUID."""

    random: np.random.Generator

    def chance(self, rows: pd.DataFrame, probability: float | np.ndarray | pd.Series) -> np.ndarray:
        return self.random.random(len(rows)) < np.asarray(probability)

    def pick(self, rows: pd.DataFrame, values: object, shares: list[float] | None = None) -> np.ndarray:
        return self.random.choice(np.asarray(values), len(rows), p=shares)

    def year(self, rows: pd.DataFrame) -> np.ndarray:
        return self.pick(rows, [2009, 2010, 2011, 2012], [0.1, 0.33, 0.38, 0.19])

    def reading(self, rows: pd.DataFrame, mean: float | pd.Series, spread: float, missing: float) -> pd.Series:
        values = pd.Series(self.random.normal(mean, spread, len(rows)), rows.index)
        return values.mask(self.chance(rows, missing))

    def children(self, parents: pd.DataFrame, counts: np.ndarray, key: str) -> pd.DataFrame:
        """Each parent's row `counts` times, numbered in the column `key`."""
        rows = parents.loc[parents.index.repeat(counts.astype(int))].reset_index(drop=True)
        return rows.assign(**{key: rows.index})

    def patients(self, count: int) -> pd.DataFrame:
        rows = pd.DataFrame({"PatientGuid": np.arange(count)})
        practices = max(count // PATIENTS_PER_PRACTICE, 10)
        practice = self.random.integers(practices, size=count)
        age = self.random.normal(52, 17, count).clip(18, 90).round().astype(int)
        is_male = self.chance(rows, 0.43)
        bmi = self.random.lognormal(np.log(28.5), 0.2, count).clip(17, 60)
        risk = -1.9 + 0.05 * (age - 52) + 0.09 * (bmi - 29) + 0.35 * is_male
        risk += self.random.normal(0, 0.3, practices)[practice]
        return rows.assign(
            is_test=self.chance(rows, TEST_SHARE),
            DMIndicator=self.chance(rows, expit(risk)).astype(int),
            Gender=np.where(is_male, "M", "F"),
            YearOfBirth=2012 - age,
            State=self.random.choice(_seed("states").state, practices)[practice],
            PracticeGuid=practice,
            UserGuid=practice,
            usual_bmi=bmi,
            usual_height=self.random.normal(64 + 5.5 * is_male, 2.7),
            usual_systolic=self.random.normal(110 + 0.3 * age, 10),
        )

    def visits(self, patients: pd.DataFrame) -> pd.DataFrame:
        rows = self.children(patients, 1 + self.random.poisson(1.6 + 0.6 * patients.DMIndicator), "TranscriptGuid")
        height = self.reading(rows, rows.usual_height, 0.3, 0.3).round(1)
        weight = self.reading(rows, rows.usual_bmi * rows.usual_height**2 / 703, 4, 0.2).round(1)
        # Slips of the keyboard, as in the real files.
        height = height.mask(self.chance(rows, 0.004), 0.5)
        weight = weight.mask(self.chance(rows, 0.004), (weight * 10).round())
        systolic = self.reading(rows, rows.usual_systolic + 4 * rows.DMIndicator, 9, 0.25).round()
        return rows.assign(
            VisitYear=np.where(self.chance(rows, 0.03), 0, self.year(rows)),
            Height=height,
            Weight=weight.fillna(0),
            BMI=(703 * weight / height**2).round(3).fillna(0),
            SystolicBP=systolic.astype("Int64"),
            DiastolicBP=self.reading(rows, 30 + 0.37 * systolic, 6, 0).round().astype("Int64"),
            RespiratoryRate=self.reading(rows, 16.5, 1.8, 0.6).round().astype("Int64"),
            HeartRate=self.reading(rows, 74, 9, 0.7).round().astype("Int64"),
            Temperature=self.reading(rows, 98, 0.6, 0.6).round(1),
            PhysicianSpecialty=self.pick(rows, list(SPECIALTIES), list(SPECIALTIES.values())),
        )

    def diagnoses(self, patients: pd.DataFrame) -> pd.DataFrame:
        conditions = pd.read_csv(Path(__file__).with_name("practice_fusion_conditions.csv"), dtype={"code": str})
        log_odds = logit(conditions.share.to_numpy()) + np.outer(patients.DMIndicator, np.log(conditions.odds_ratio))
        has = self.random.random(log_odds.shape) < expit(log_odds - 0.2)
        # Everyone has some diagnosis that a drug treats.
        treatable = conditions.index[conditions.drug.notna() & (conditions.odds_ratio < 2)]
        untreated = np.flatnonzero(~has[:, conditions.drug.notna()].any(axis=1))
        has[untreated, self.random.choice(treatable, len(untreated))] = True
        rows = self.children(patients, has.sum(axis=1), "DiagnosisGuid")
        rows = rows.join(conditions.iloc[np.nonzero(has)[1]].reset_index(drop=True))
        start = self.year(rows)
        return rows.assign(
            ICD9Code=rows.code,
            DiagnosisDescription=rows.description.mask(self.chance(rows, 0.01), rows.description.str.ljust(255)),
            StartYear=np.where(self.chance(rows, 0.58), 0, start),
            StopYear=pd.Series(np.minimum(start + 1, 2012), dtype="Int64").where(self.chance(rows, 0.03)),
            Acute=rows.is_acute,
        )

    def medications(self, diagnoses: pd.DataFrame) -> pd.DataFrame:
        treatable = diagnoses[diagnoses.drug.notna()]
        is_treated = ~treatable.PatientGuid.duplicated() | self.chance(treatable, 0.35)
        rows = self.children(treatable, is_treated.to_numpy(), "MedicationGuid")
        # Kaggle's scrub left some diabetics with no named medication.
        is_scrubbed = (rows.DMIndicator == 1) & (rows.PatientGuid % 20 == 0)
        return rows.assign(
            NdcCode=(pd.factorize(rows.drug, sort=True)[0] * 100_003 + 93_000_001).astype(str),
            MedicationName=rows.drug.mask(is_scrubbed),
            MedicationStrength=rows.strength.mask(is_scrubbed),
            Schedule=rows.schedule.astype("Int64"),
        )

    def prescriptions(self, medications: pd.DataFrame) -> pd.DataFrame:
        rows = self.children(medications, self.random.poisson(0.7, len(medications)), "PrescriptionGuid")
        return rows.assign(
            PrescriptionYear=self.year(rows),
            Quantity=self.pick(rows, ["30", "90", "60", "20", "1 bottle"], [0.45, 0.25, 0.15, 0.12, 0.03]),
            NumberOfRefills=self.pick(rows, ["0", "1", "2", "3", "NULL"], [0.4, 0.12, 0.14, 0.2, 0.14]),
            RefillAsNeeded=0,
            GenericAllowed=self.chance(rows, 0.99).astype(int),
        )

    def allergies(self, patients: pd.DataFrame) -> pd.DataFrame:
        rows = self.children(patients, self.random.poisson(0.2, len(patients)), "AllergyGuid")
        terms = _seed("allergy_terms").groupby("kind").term
        allergen = np.where(self.chance(rows, 0.8), "Medication", self.pick(rows, terms.get_group("allergen")))
        drugs = self.pick(rows, ["Penicillin V Potassium oral tablet", "Codeine oral tablet", "Aspirin oral tablet"])
        return rows.assign(
            AllergyType=allergen,
            StartYear=self.year(rows),
            ReactionName=self.pick(rows, terms.get_group("reaction")),
            SeverityName=self.pick(rows, ["Very Mild", "Mild", "Modest", "Severe"], [0.04, 0.26, 0.48, 0.22]),
            MedicationNDCCode="NA",
            MedicationName=np.where(allergen == "Medication", drugs, "NULL"),
        )

    def immunizations(self, patients: pd.DataFrame) -> pd.DataFrame:
        rows = self.children(patients, self.chance(patients, 0.02), "ImmunizationGuid")
        return rows.assign(VaccineName="Hepatitis B, adult", AdministeredYear=self.year(rows), CvxCode="43")

    def labs(self, patients: pd.DataFrame) -> dict[str, pd.DataFrame]:
        results = self.children(patients, self.chance(patients, 0.1), "LabResultGuid")
        results = results.assign(
            TranscriptGuid=NO_GUID,
            FacilityGuid=results.PracticeGuid,
            ReportYear=self.year(results),
            AncestorLabResultGuid=NO_GUID,
        )
        tests = pd.DataFrame(LAB_TESTS, columns=["PanelName", "HL7Text", "Units", "low", "high"])
        panels = self.children(results, np.full(len(results), 2), "LabPanelGuid")
        panels = panels.assign(
            PanelName=self.pick(panels, tests.PanelName.unique()), ObservationYear=panels.ReportYear, Status="Final"
        )
        rows = panels.merge(tests, on="PanelName")
        value = (rows.low + (rows.high - rows.low) * self.random.normal(0.6, 0.35, len(rows)).clip(0)).round(1)
        observations = rows.assign(
            HL7Identifier="NULL",
            LabObservationGuid=rows.index,
            HL7CodingSystem="L",
            ObservationValue=value.astype(str),
            ReferenceRange=rows.low.astype(str) + "-" + rows.high.astype(str),
            AbnormalFlags=np.where(value > rows.high, "Above Normal High", ""),
            ResultStatus="Final",
            IsAbnormalValue=(value > rows.high).astype(int),
        )
        # Kaggle deleted the reports that held an HbA1c, and left their panels behind.
        deleted = panels.LabResultGuid[panels.PanelName == "Hemoglobin A1c"]
        results = results[~results.LabResultGuid.isin(deleted)]
        return {"LabResult": results, "LabPanel": panels, "LabObservation": observations}

    def flags(self, patients: pd.DataFrame) -> pd.DataFrame:
        rows = self.children(patients, self.chance(patients, 0.2), "PatientConditionGuid")
        return rows.assign(ConditionGuid=self.pick(rows, [0, 1], [0.98, 0.02]), CreatedYear=self.year(rows))

    def smoking(self, patients: pd.DataFrame) -> pd.DataFrame:
        rows = self.children(patients, self.pick(patients, [0, 1, 2], [0.66, 0.3, 0.04]), "PatientSmokingStatusGuid")
        shares = [0.01, 0.24, 0.42, 0.16, 0.02, 0.03, 0.09, 0.02, 0.01]
        return rows.assign(SmokingStatusGuid=self.pick(rows, range(9), shares), EffectiveYear=self.year(rows))

    def links(self, records: pd.DataFrame, visits: pd.DataFrame, key: str) -> pd.DataFrame:
        """Some of the records, each noted at one of its patient's visits."""
        rows = self.children(records, self.chance(records, 0.3), key)
        first = visits.PatientGuid.searchsorted(rows.PatientGuid, "left")
        after_last = visits.PatientGuid.searchsorted(rows.PatientGuid, "right")
        return rows.assign(TranscriptGuid=self.random.integers(first, after_last))


HEADERS = {
    "Patient": "PatientGuid DMIndicator Gender YearOfBirth State PracticeGuid",
    "Transcript": "TranscriptGuid PatientGuid VisitYear Height Weight BMI SystolicBP DiastolicBP RespiratoryRate "
    "HeartRate Temperature PhysicianSpecialty UserGuid",
    "Diagnosis": "DiagnosisGuid PatientGuid ICD9Code DiagnosisDescription StartYear StopYear Acute UserGuid",
    "Medication": "MedicationGuid PatientGuid NdcCode MedicationName MedicationStrength Schedule DiagnosisGuid "
    "UserGuid",
    "Prescription": "PrescriptionGuid PatientGuid MedicationGuid PrescriptionYear Quantity NumberOfRefills "
    "RefillAsNeeded GenericAllowed UserGuid",
    "Allergy": "AllergyGuid PatientGuid AllergyType StartYear ReactionName SeverityName MedicationNDCCode "
    "MedicationName UserGuid",
    "Immunization": "ImmunizationGuid PatientGuid VaccineName AdministeredYear CvxCode UserGuid",
    "LabResult": "LabResultGuid UserGuid PatientGuid TranscriptGuid PracticeGuid FacilityGuid ReportYear "
    "AncestorLabResultGuid",
    "LabPanel": "PanelName LabPanelGuid LabResultGuid ObservationYear Status",
    "LabObservation": "HL7Identifier HL7Text LabObservationGuid LabPanelGuid HL7CodingSystem ObservationValue Units "
    "ReferenceRange AbnormalFlags ResultStatus ObservationYear UserGuid IsAbnormalValue",
    "PatientCondition": "PatientConditionGuid PatientGuid ConditionGuid CreatedYear",
    "PatientSmokingStatus": "PatientSmokingStatusGuid PatientGuid SmokingStatusGuid EffectiveYear",
    "TranscriptAllergy": "TranscriptAllergyGuid TranscriptGuid AllergyGuid",
    "TranscriptDiagnosis": "TranscriptDiagnosisGuid TranscriptGuid DiagnosisGuid",
    "TranscriptMedication": "TranscriptMedicationGuid TranscriptGuid MedicationGuid",
}


def write_practice_fusion(folder: Path, patients: int, random: np.random.Generator) -> None:
    tables, look_ups = _tables(_Draws(random), patients), _look_ups()
    for prefix, is_test in (("training", False), ("test", True)):
        target = folder / f"{prefix}Set"
        target.mkdir()
        for name, rows in tables.items():
            header = [column for column in HEADERS[name].split() if not (is_test and column == "DMIndicator")]
            _write(rows.loc[rows.is_test == is_test, header], target / f"{prefix}_Sync{name}.csv")
        for name, rows in look_ups.items():
            _write(rows, target / f"Sync{name}.csv")


def _tables(draw: _Draws, count: int) -> dict[str, pd.DataFrame]:
    patients = draw.patients(count)
    visits, diagnoses, allergies = draw.visits(patients), draw.diagnoses(patients), draw.allergies(patients)
    medications = draw.medications(diagnoses)
    return {
        "Patient": patients,
        "Transcript": visits,
        "Diagnosis": diagnoses,
        "Medication": medications,
        "Prescription": draw.prescriptions(medications),
        "Allergy": allergies,
        "Immunization": draw.immunizations(patients),
        **draw.labs(patients),
        "PatientCondition": draw.flags(patients),
        "PatientSmokingStatus": draw.smoking(patients),
        "TranscriptAllergy": draw.links(allergies, visits, "TranscriptAllergyGuid"),
        "TranscriptDiagnosis": draw.links(diagnoses, visits, "TranscriptDiagnosisGuid"),
        "TranscriptMedication": draw.links(medications, visits, "TranscriptMedicationGuid"),
    }


def _look_ups() -> dict[str, pd.DataFrame]:
    names = [f"No Known {subject}" for subject in ("Allergies", "Medications", "Diagnoses")]
    codes = [name.replace(" ", "").upper() for name in names]
    statuses = {"Description": _seed("smoking_levels").description, "NISTcode": [9, 0, 4, 3, 0, 2, 1, 1, 1]}
    return {
        "Condition": pd.DataFrame({"Code": codes, "Name": names}).reset_index(names="ConditionGuid"),
        "SmokingStatus": pd.DataFrame(statuses).reset_index(names="SmokingStatusGuid"),
    }


def _seed(name: str) -> pd.DataFrame:
    return pd.read_csv(project_folder() / "seeds" / "practice_fusion" / f"practice_fusion_{name}.csv")


def _write(rows: pd.DataFrame, path: Path) -> None:
    """As Kaggle does: CRLF, quotes round text, and a quoted NULL that makes its whole column text."""
    fields, quoted = [], []
    for name in rows.columns:
        field = identifier(name)
        if name.endswith("Guid") and pd.api.types.is_integer_dtype(rows[name]):
            field = f"upper(md5({literal(name)} || {field})::uuid::varchar)"
        if name.endswith("Guid") or rows[name].hasnans or not pd.api.types.is_numeric_dtype(rows[name]):
            field = f"coalesce({field}::varchar, 'NULL')"
            quoted.append(identifier(name))
        fields.append(f"{field} as {identifier(name)}")
    options = rf"header, new_line '\r\n', force_quote ({', '.join(quoted)})"
    with duckdb.connect() as database:
        database.register("given", rows)
        database.execute(f"copy (select {', '.join(fields)} from given) to {literal(path)} ({options})")
