"""Which best-levels score predicts a diabetes drug next year better, on MEPS panels 22-25.

    python tests/benchmarks/best_levels_meps.py FOLDER

FOLDER holds fyc_YYYY.parquet and rx_YYYY.parquet. Panels 26 and 27 are the test set, and are left out.
"""

import sys
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import Pipeline, make_pipeline
from threadpoolctl import threadpool_limits

from riskmart.estimators.inputs import LinearInputs
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.levels.transformer import BestLevels

SEEDS = Path(__file__).parents[2] / "seeds" / "drugs"
PANELS = (22, 23, 24, 25)
RESAMPLES = 200
RIVALS = {"documented": {"method": "documented"}, "documented, min_obs 100": {"method": "documented", "min_obs": 100}}


def diabetes_pattern() -> str:
    [(pattern,)] = duckdb.sql(f"""
        with ingredients as (
            from '{SEEDS}/drug_ingredients.csv' join '{SEEDS}/drug_classes.csv' using (drug_class)
            where illness = 'diabetes'
        )
        select '(?i)\\b(?:' || string_agg(regexp_escape(name), '|') || ')\\b'
        from (
            select ingredient as name from ingredients
            union select synonym from '{SEEDS}/drug_synonyms.csv' join ingredients using (ingredient)
        )
    """).fetchall()
    return pattern


def read_panel(folder: Path, panel: int, pattern: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The people seen in both of the panel's first two years, and their fills in the first."""

    def read(table: str, year: int) -> pd.DataFrame:
        rows = pd.read_parquet(folder / f"{table}_{year}.parquet")
        if table == "fyc":
            rows = rows[panel == rows.PANEL]
        # In 2017 ids lack the panel that later ones start with.
        return rows.assign(id=(str(panel) if year == 2017 else "") + rows.DUPERSID)

    def treated(fills: pd.DataFrame) -> pd.Series:
        names = fills.RXDRGNAM.drop_duplicates()
        return people.id.isin(fills.id[fills.RXDRGNAM.isin(names[names.str.contains(pattern)])])

    year = 1995 + panel
    people = read("fyc", year).merge(read("fyc", year + 1)[["id"]])
    fills = read("rx", year).merge(people[["id"]])
    people = people.assign(age=people.AGE53X.where(people.AGE53X >= 0).astype(float), prior=treated(fills))
    # A negative number stands for an unknown drug.
    return people.assign(label=treated(read("rx", year + 1))), fills[~fills.RXDRGNAM.str.startswith("-")]


def to_matrix(people: pd.DataFrame, fills: pd.DataFrame) -> FeatureMatrix:
    columns, names = pd.factorize(fills.RXDRGNAM, sort=True)
    places = (pd.Index(people.id).get_indexer(fills.id), columns)
    codes = sparse.csr_array((np.ones(len(fills), np.float32), places), shape=(len(people), len(names)))
    numbers = ("age", "SEX", "prior")
    return FeatureMatrix(people[list(numbers)].to_numpy(np.float32), codes, numbers, tuple(names))


def model(*steps: BestLevels) -> Pipeline:
    return make_pipeline(*steps, LinearInputs(min_patients=1, code_scale=1), LogisticRegression(C=0.1, max_iter=500))


def compare(matrix: FeatureMatrix, labels: np.ndarray) -> None:
    def predict(*steps: BestLevels) -> np.ndarray:
        folds = StratifiedKFold(5, shuffle=True, random_state=0)
        return cross_val_predict(model(*steps), matrix, labels, cv=folds, method="predict_proba")[:, 1]

    def aucs(probabilities: np.ndarray) -> np.ndarray:
        """On everyone, then on each resample."""
        return np.array([roc_auc_score(labels[rows], probabilities[rows]) for rows in samples])

    samples = [np.arange(len(labels)), *np.random.default_rng(0).integers(len(labels), size=(RESAMPLES, len(labels)))]
    print(f"  every drug: AUC {roc_auc_score(labels, predict()):.4f}")
    for n_levels in (20, 100):
        evidence = aucs(predict(BestLevels(n_levels, method="evidence")))
        print(f"  {n_levels} levels, evidence: AUC {evidence[0]:.4f}")
        for name, options in RIVALS.items():
            rival = aucs(predict(BestLevels(n_levels, **options)))
            gain = evidence - rival
            low, high = np.quantile(gain[1:], [0.025, 0.975])
            print(f"  {n_levels} levels, {name}: AUC {rival[0]:.4f}, evidence {gain[0]:+.4f} ({low:+.4f}, {high:+.4f})")


def main(folder: Path) -> None:
    pattern = diabetes_pattern()
    parts = zip(*(read_panel(folder, panel, pattern) for panel in PANELS), strict=True)
    people, fills = (pd.concat(part, ignore_index=True) for part in parts)
    matrix, labels = to_matrix(people, fills), people.label.to_numpy(int)
    for method in ("documented", "evidence"):
        rank = BestLevels(None, method=method).fit(matrix, labels).levels_.index("METFORMIN") + 1
        print(f"{method}: metformin ranks {rank} of {len(matrix.code_names)}")
    starters = np.flatnonzero((people.age >= 18) & ~people.prior)
    for name, rows in {"Everyone": np.arange(len(labels)), "Adults with no prior diabetes drug": starters}.items():
        print(f"{name}: {len(rows):,} people, {labels[rows].sum():,} positive")
        compare(matrix[rows], labels[rows])


if __name__ == "__main__":
    with threadpool_limits(1):
        main(Path(sys.argv[1]))
