"""What every study does: read a cohort, put a recipe through the training loop, and keep the run."""

import time
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from riskmart.progress import duration, say
from riskmart.settings import Home
from riskmart.sql import literal
from riskmart.store.record import Run
from riskmart.store.run_folder import store_run
from riskmart.training.cohort import holds
from riskmart.training.folds import assign_folds
from riskmart.training.loop import NO_FOLD, Fitted, fit_recipe
from riskmart.training.recipe import Recipe, load_recipe
from riskmart.training.tasks import find_task
from riskmart.training.train import Request, TrainingData, read_training_data, record_run, result_tables
from riskmart.warehouse.publish import publishing
from riskmart.warehouse.snapshot import open_snapshot


@dataclass(frozen=True)
class Cohort:
    request: Request
    data: TrainingData

    @property
    def labels(self) -> np.ndarray:
        return self.data.training.label.to_numpy()

    @property
    def holdout_labels(self) -> np.ndarray:
        return self.data.holdout.label.to_numpy()

    def folds(self, count: int, by: str = "patient_id") -> np.ndarray:
        return assign_folds(self.labels, self.data.training[by], count, self.request.seed)

    def split(self, share: float) -> np.ndarray:
        """Folds that leave out `share` of the training rows, once, with their share of the cases."""
        order = np.lexsort((np.random.default_rng(self.request.seed).random(len(self.labels)), self.labels))
        places = np.linspace(0, len(order), round(share * len(order)), endpoint=False).astype(int)
        return np.where(np.isin(np.arange(len(order)), order[places]), 0, NO_FOLD)

    def fit(self, recipe: Recipe, folds: np.ndarray, **protocol: bool) -> Fitted:
        weights = self.data.training.weight.to_numpy(float)
        return fit_recipe(recipe, self.data.training_matrix, self.labels, weights, folds, **protocol)


@dataclass(frozen=True)
class Trial:
    fitted: Fitted
    # By model; empty without a holdout.
    holdout: dict[str, np.ndarray]


@dataclass
class Session:
    home: Home
    study: str
    facts: dict[str, Any]
    recipe: Recipe
    seed: int
    is_synthetic: bool = False
    kept: list[tuple[str, Run, Any, dict[str, Any], dict[str, pd.DataFrame]]] = field(default_factory=list)
    started: float = field(default_factory=time.monotonic)

    def announce(self, step: str, done: float) -> None:
        """`done` is the share of the study's work that lies behind."""
        left = (time.monotonic() - self.started) * (1 / done - 1) if done else 60 * self.facts["minutes"]
        say(f"[{done:4.0%}, about {duration(left)} left] {step}")

    def rows(self, query: str, **parameters: Any) -> list[tuple[Any, ...]]:
        with open_snapshot(self.home) as connection:
            return connection.execute(query, parameters).fetchall()

    def cohort(self, task: str, where: str | None = None, holdout_share: float = 0, **options: Any) -> Cohort:
        """`options` are a Request's. The holdout is random patients, as a condition that `train` takes too."""
        holdout = self._random_patients(task, where, holdout_share) if holdout_share else None
        return self.read(Request(task, where=where, holdout=holdout, folds="random", seed=self.seed, **options))

    def read(self, request: Request) -> Cohort:
        data = read_training_data(self.home, request)
        self.is_synthetic |= data.task.is_synthetic
        return Cohort(request, data)

    def run(self, label: str, cohort: Cohort, recipe: Recipe, folds: np.ndarray, **protocol: bool) -> Trial:
        fitted, data = cohort.fit(recipe, folds, **protocol), cohort.data
        with threadpool_limits(1, "blas"):
            tables = result_tables(data, fitted, folds, self.seed)
        run = replace(record_run(self.home, cohort.request, recipe, data), study=self.study)
        self.kept.append((label, run, fitted.ensemble, asdict(data.layout), tables))
        held = tables["predictions"].query("split == 'holdout'").groupby("model", sort=False).probability
        return Trial(fitted, {str(model): risks.to_numpy() for model, risks in held})

    def run_default(self, label: str, cohort: Cohort) -> Trial:
        """Just as `riskmart train` runs it."""
        recipe = load_recipe("default", self.seed)
        grouped = replace(cohort, request=replace(cohort.request, folds="grouped"))
        return self.run(label, grouped, recipe, cohort.folds(recipe.folds, by="fold_group"))

    def store(self) -> list[dict[str, Any]]:
        with publishing(self.home):
            for _, *parts in self.kept:
                store_run(self.home, *parts)
        return [
            {"run_id": run.run_id, "recipe": run.recipe, "is_leaky": run.is_leaky, "what": label}
            for label, run, *_ in self.kept
        ]

    def _random_patients(self, task: str, where: str | None, share: float) -> str:
        with open_snapshot(self.home) as connection:
            patients = find_task(connection, task).patients
        wanted = holds(where or "true")
        return (
            f"{wanted} and patient_id in (select patient_id from marts.labels where task = {literal(task)} "
            f"and label is not null and patient_id in (select patient_id from {patients} where {wanted}) "
            f"group by patient_id order by md5(patient_id || '/{self.seed}') limit {100 * share + 1e-9:.9f} percent)"
        )
