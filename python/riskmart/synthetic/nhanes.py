"""Synthetic NHANES cycles as XPT files. The seeds give the files, names and codes."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
from scipy.special import ndtr

from riskmart.settings import project_folder
from riskmart.sources.nhanes import published_files, read_seed

# One cycle has the older file names, and the last serves as a holdout.
CYCLES = ("2001-2002", "2013-2014", "2017-2018")
# Rough levels of each feature, and its correlation with one hidden risk.
PROFILES = pd.read_csv(Path(__file__).with_name("nhanes_profiles.csv"), index_col="feature")
FASTING_COMPONENTS = ("GLU", "INS", "TRIGLY", "OGTT")
INTERVIEW_COMPONENTS = ("DEMO", "DIQ", "MCQ", "BPQ", "HUQ", "SMQ", "WHQ")
# The chance of taking each drug at average risk.
DRUGS = {"LISINOPRIL": 0.1, "ATORVASTATIN": 0.1, "HYDROCHLOROTHIAZIDE; LOSARTAN": 0.05, "OMEPRAZOLE": 0.08}
REFUSAL_SHARE = 0.005


def write_nhanes(folder: Path, patients: int, random: np.random.Generator, cycles: Sequence[str] = CYCLES) -> None:
    names = published_files(project_folder())
    chosen = [cycle for cycle in read_seed(project_folder(), "nhanes_cycles") if cycle["cycle"] in cycles]
    for cycle, seqn in zip(chosen, np.array_split(np.arange(1.0, patients + 1), len(chosen)), strict=True):
        (folder / cycle["cycle"]).mkdir(parents=True)
        for component, table in _Cycle(cycle, seqn, random).tables().items():
            name = names[cycle["cycle"], component]
            pyreadstat.write_xport(table, folder / cycle["cycle"] / f"{name}.xpt", file_format_version=5)


class _Cycle:
    def __init__(self, cycle: dict[str, str], seqn: np.ndarray, random: np.random.Generator) -> None:
        self.seqn, self.random, self.size = seqn, random, len(seqn)
        seed = read_seed(project_folder(), "nhanes_variables")
        self.variables = {row["feature"]: row for row in seed if cycle["letter"] in row["cycles"]}
        self.recodes = pd.DataFrame(read_seed(project_folder(), "nhanes_recodes")).astype({"code": float})
        self.risk = random.standard_normal(self.size)
        self.is_examined = random.random(self.size) < 0.96
        self.is_fasting = self.is_examined & (random.random(self.size) < 0.6)
        self.codes = {feature: self._draw(row) for feature, row in self.variables.items() if row["kind"] != "drug"}
        self.codes |= self._design(float(cycle["release_number"])) | self._linked()

    def tables(self) -> dict[str, pd.DataFrame]:
        columns: dict[str, dict[str, np.ndarray]] = {}
        blanks = self._skipped()
        for feature, row in self.variables.items():
            for variable in row["variables"].split() if row["kind"] != "drug" else []:
                codes = np.where(blanks.get(feature, False), np.nan, self.codes[feature])
                # Two features can share a variable, and the first describes it as released.
                columns.setdefault(row["component"], {"SEQN": self.seqn}).setdefault(variable, codes)
        tables = {component: pd.DataFrame(table)[self._present(component)] for component, table in columns.items()}
        if "raw_drug_name" in self.variables:
            tables["RXQ_RX"] = self._prescriptions()
        return tables

    def _present(self, component: str) -> np.ndarray:
        if component in INTERVIEW_COMPONENTS:
            return np.ones(self.size, bool)
        return self.is_fasting if component in FASTING_COMPONENTS else self.is_examined

    def _latent(self, correlation: float) -> np.ndarray:
        return correlation * self.risk + np.sqrt(1 - correlation**2) * self.random.standard_normal(self.size)

    def _draw(self, row: dict[str, str]) -> np.ndarray:
        has_profile = row["feature"] in PROFILES.index
        mean, spread, decimals, correlation = PROFILES.loc[row["feature"]] if has_profile else (0.5, 0.1, 2, 0)
        latent = self._latent(correlation)
        recode = self.recodes[self.recodes.recode == row["recode"]]
        if row["kind"] == "number" or recode.empty:
            sigma = np.sqrt(np.log1p((spread / mean) ** 2))
            values = mean * np.exp(sigma * latent - sigma**2 / 2)
            codes = np.round((values - float(row["addend"] or 0)) / float(row["multiplier"] or 1), int(decimals))
        elif row["kind"] == "flag":
            yes, no = (recode.code[recode.value == value].min() for value in ("1", "0"))
            codes = np.where(ndtr(-latent) < mean, yes, no)
        else:
            codes = recode.code.to_numpy()[(ndtr(latent) * len(recode)).astype(int)]
        for missing_code in row["missing_codes"].split()[-1:]:
            codes[self.random.random(self.size) < REFUSAL_SHARE] = float(missing_code)
        return codes

    def _design(self, release_number: float) -> dict[str, np.ndarray]:
        weight = self.random.lognormal(0, 0.6, self.size) * 200e6 / self.size
        weights = {
            "interview_weight": weight,
            "exam_weight": weight * self.is_examined / 0.96,
            "diet_weight": weight / 0.96,
            "phlebotomy_weight": weight / 0.96,
            # Some who come in the morning have not fasted.
            **dict.fromkeys(("fasting_weight", "ogtt_weight"), weight * (self.random.random(self.size) < 0.95) / 0.55),
        }
        return {
            **weights,
            **{f"raw_four_year_{name}": values / 2 for name, values in weights.items()},
            "raw_release_number": np.full(self.size, release_number),
            "was_examined": 1.0 + self.is_examined,
            "stratum": release_number * 10 + self.seqn % 8,
            "psu": 1 + self.seqn // 8 % 2,
        }

    def _linked(self) -> dict[str, np.ndarray]:
        """Features that have to agree with each other."""
        age = np.round(16 + 64 * ndtr(self._latent(0.55)))
        can_be_pregnant = (self.codes["sex"] == 2) & (age < 45)
        glycemia = self._latent(0.75)
        is_diagnosed = glycemia + self.random.normal(0, 0.5, self.size) > 1.4
        glucose = np.round(97 + 7 * glycemia + 45 * np.maximum(glycemia - 0.8, 0))
        return {
            "age_years": age,
            "is_pregnant": np.where(can_be_pregnant, 2.0 - (self.random.random(self.size) < 0.05), np.nan),
            "bmi": np.round(self.codes["weight_kg"] / (self.codes["height_cm"] / 100) ** 2, 1),
            "diabetes_answer": 2.0 - is_diagnosed,
            "age_told_diabetes": np.where(is_diagnosed, age - 5, np.nan),
            "takes_insulin": 2.0 - (is_diagnosed & (self.random.random(self.size) < 0.25)),
            "takes_diabetes_pills": np.where(is_diagnosed, 2.0 - (self.random.random(self.size) < 0.7), np.nan),
            "told_at_risk_of_diabetes": np.where(is_diagnosed, np.nan, 2.0 - (self._latent(0.5) > 1)),
            "fasting_glucose_mg_dl": glucose,
            "serum_glucose_mg_dl": glucose + self.random.integers(-9, 2, self.size),
            "hba1c_percent": np.round(2.9 + glucose / 40 + self.random.normal(0, 0.25, self.size), 1),
        }

    def _skipped(self) -> dict[str, np.ndarray]:
        """Who was never asked each question, because an earlier answer ruled it out."""
        blanks: dict[str, np.ndarray] = {}
        for skip in read_seed(project_folder(), "nhanes_skips"):
            gate = self.variables.get(skip["gate_feature"])
            if gate and skip["gate_value"] != "1":
                recode = self.recodes[self.recodes.recode == gate["recode"]]
                is_closed = np.isin(self.codes[gate["feature"]], recode.code[recode.value == skip["gate_value"]])
                blanks[skip["feature"]] = blanks.get(skip["feature"], False) | is_closed
        return blanks

    def _prescriptions(self) -> pd.DataFrame:
        takers = {name: ndtr(-self._latent(0.5)) < chance for name, chance in DRUGS.items()}
        takers["METFORMIN"] = self.codes["takes_diabetes_pills"] == 1
        takers[""] = ~np.any(list(takers.values()), axis=0)
        name, any_drug = (self.variables[key]["variables"] for key in ("raw_drug_name", "takes_prescription_drugs"))
        rows = [
            pd.DataFrame({"SEQN": self.seqn[takes], any_drug: 1.0 if drug else 2.0, name: drug})
            for drug, takes in takers.items()
        ]
        return pd.concat(rows).sort_values("SEQN", kind="stable")
