"""`riskmart train`: from the marts to a stored run."""

import hashlib
import secrets
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import xgboost
from threadpoolctl import threadpool_limits

from riskmart.errors import TaskError
from riskmart.estimators.additive import additive_model
from riskmart.estimators.ensemble import Ensemble
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.progress import say
from riskmart.settings import Home
from riskmart.store.champions import readable_champion, set_champion
from riskmart.store.record import Run
from riskmart.store.run_folder import store_run
from riskmart.training.audit import audit
from riskmart.training.cohort import overlapping_releases, read_cohort
from riskmart.training.context import read_context, with_rule_scores
from riskmart.training.drift.measure import make_profile
from riskmart.training.features import Layout, learn_layout, read_matrix
from riskmart.training.folds import assign_folds, check_classes
from riskmart.training.hide_missing import hide_missing
from riskmart.training.loop import FINAL, NO_FOLD, Fitted, fit_recipe
from riskmart.training.marts import open_marts, sampling_of
from riskmart.training.recipe import Recipe, load_recipe
from riskmart.training.recipe_file import recipe_paths
from riskmart.training.results import (
    DESIGN_COLUMNS,
    choose_thresholds,
    comparison_table,
    importance_table,
    metric_table,
    prediction_table,
)
from riskmart.training.tasks import Task, allowed_features, find_task, ruled
from riskmart.training.unknown_answers import blanks_of, cross_validated_risks, risks_without, unknown_answer_table
from riskmart.warehouse.publish import publishing


@dataclass(frozen=True)
class Request:
    task: str
    recipe: str = "default"
    labs: bool = False
    where: str | None = None
    holdout: str | None = None
    folds: str = "grouped"
    seed: int = 0
    spark_marts: Path | None = None
    # For studies: the only features to use, and leaks to use knowingly, which skip the audit and mark the run.
    only: frozenset[str] | None = None
    leaks: frozenset[str] = frozenset()


@dataclass(frozen=True)
class TrainingData:
    task: Task
    layout: Layout
    training: pd.DataFrame
    training_matrix: FeatureMatrix
    holdout: pd.DataFrame
    holdout_matrix: FeatureMatrix
    # Tables that the run keeps for its report.
    context: dict[str, pd.DataFrame]
    overlapping_releases: list[str]
    patient_share: float


def train(home: Home, request: Request) -> dict[str, Any]:
    if request.folds not in ("grouped", "random") or not 0 <= request.seed < 2**32:
        raise TaskError("--folds must be grouped or random, and --seed between 0 and 2^32 - 1.")
    recipe = load_recipe(request.recipe, request.seed)
    data = read_training_data(home, request, with_profile=True)
    run, ensemble, tables = fit_run(home, request, recipe, data, choose_folds(request, data, recipe.folds))
    with publishing(home):
        store_run(home, run, ensemble, asdict(data.layout), tables)
        champion = readable_champion(home, run.task)
        # A champion from trying the sample is no use for real patients, nor the other way round.
        is_champion = champion is None or champion.is_synthetic != run.is_synthetic
        if is_champion:
            set_champion(home, run)
    return _summary(run, is_champion, tables["metrics"], tables["comparisons"])


def choose_folds(request: Request, data: TrainingData, count: int) -> np.ndarray:
    groups = data.training.fold_group if request.folds == "grouped" else data.training.patient_id
    return assign_folds(data.training.label.to_numpy(), groups, count, request.seed)


def fit_run(
    home: Home, request: Request, recipe: Recipe, data: TrainingData, folds: np.ndarray
) -> tuple[Run, Ensemble, dict[str, pd.DataFrame]]:
    """A run's record, model and tables, not yet stored."""
    labels = data.training.label.to_numpy()
    say(f"Fitting {recipe.name} on {len(labels):,} rows and {data.training_matrix.shape[1]:,} columns.")
    fitted = fit_recipe(recipe, data.training_matrix, labels, data.training.weight.to_numpy(float), folds)
    # Threads only slow down sums this short, and would change their last digits from machine to machine.
    with threadpool_limits(1, "blas"):
        tables = result_tables(data, fitted, folds, request.seed)
    return record_run(home, request, recipe, data), fitted.ensemble, tables


def read_training_data(home: Home, request: Request, with_profile: bool = False) -> TrainingData:
    """The cohort and the features that the task may use, audited for leaks. A run needs a profile to score."""
    with open_marts(home, request.task, request.spark_marts) as connection:
        task = find_task(connection, request.task)
        cohort = with_rule_scores(connection, task, read_cohort(connection, task, request.where, request.holdout))
        training, holdout = cohort[~cohort.is_holdout], cohort[cohort.is_holdout]
        check_classes(training.label.to_numpy(), task.name)
        features = allowed_features(connection, task, request.labs) | dict.fromkeys(sorted(request.leaks), "patients")
        features = {name: mart for name, mart in features.items() if request.only is None or name in request.only}
        layout = learn_layout(connection, task, features, training)
        matrix = read_matrix(connection, task, layout, training)
        holdout_matrix = read_matrix(connection, task, layout, holdout) if len(holdout) else matrix[:0]
        if not request.leaks:
            hide_missing(ruled(connection, task, "hide_missing"), matrix, holdout_matrix, request.seed)
            exempt = ruled(connection, task, "known_beforehand")
            audit(matrix, training.label.to_numpy(), layout.features, exempt, task.name)
        context = read_context(connection, task, cohort, matrix)
        if with_profile:
            context["profile"] = make_profile(connection, task, layout, request.labs, training)
        overlapping = overlapping_releases(connection, task, list(training.data_release.dropna().unique()))
        share, _ = sampling_of(connection)
    return TrainingData(task, layout, training, matrix, holdout, holdout_matrix, context, overlapping, share)


def result_tables(data: TrainingData, fitted: Fitted, folds: np.ndarray, seed: int) -> dict[str, pd.DataFrame]:
    ensemble, is_scored = fitted.ensemble, folds != NO_FOLD
    out_of_fold = {model: risks[is_scored] for model, risks in fitted.out_of_fold.items()}
    splits = [("cv", data.training.assign(fold=folds)[is_scored], out_of_fold)]
    if len(data.holdout):
        splits.append(("holdout", data.holdout, ensemble.by_model(data.holdout_matrix)))
    labels, rules = data.training.label.to_numpy(), list(data.context["rules"].rule)
    thresholds = choose_thresholds(labels[is_scored], out_of_fold)
    tables = {
        "predictions": pd.concat(prediction_table(*split) for split in splits),
        "metrics": pd.concat(metric_table(*split, thresholds) for split in splits),
        "features": importance_table(ensemble, data.training_matrix, data.layout.features, seed),
        "comparisons": pd.concat(comparison_table(name, rows, risks[FINAL], rules) for name, rows, risks in splits),
        "design": pd.concat(rows[DESIGN_COLUMNS] for _, rows, _ in splits),
    }
    if questionnaire := additive_model(ensemble):
        blanks = blanks_of(questionnaire, data.context["questions"])
        risks = {"cv": cross_validated_risks(ensemble, blanks, data.training_matrix, labels, folds)}
        risks |= {"holdout": risks_without(ensemble, blanks, data.holdout_matrix)} if len(data.holdout) else {}
        unknown = (unknown_answer_table(name, rows, risks[name], rules) for name, rows, _ in splits)
        tables["unknown_answers"] = pd.concat(unknown)
    return tables | data.context


def record_run(home: Home, request: Request, recipe: Recipe, data: TrainingData) -> Run:
    now = datetime.now(UTC)
    libraries = ("riskmart", "scikit-learn", "numpy", "duckdb")
    return Run(
        run_id=f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(3)}",
        task=data.task.name,
        recipe=recipe.name,
        recipe_settings=recipe.settings,
        created_at=now.replace(tzinfo=None).isoformat(timespec="microseconds"),
        is_synthetic=data.task.is_synthetic,
        uses_labs=request.labs,
        where_condition=request.where,
        holdout_condition=request.holdout,
        folds=request.folds,
        seed=request.seed,
        training_rows=len(data.training),
        training_positives=int(data.training.label.sum()),
        training_releases=sorted(data.training.data_release.dropna().unique()),
        overlapping_releases=data.overlapping_releases,
        recipe_paths=recipe_paths(home, request.recipe),
        data_fingerprint=fingerprint(data),
        versions={name: version(name) for name in libraries} | {"xgboost": xgboost.__version__},
        is_leaky=bool(request.leaks),
        patient_share=data.patient_share,
    )


def fingerprint(data: TrainingData) -> str:
    """Changes when a training row's key, label, weight or feature does."""
    matrix = data.training_matrix
    keys = pd.util.hash_pandas_object(data.training[["patient_id", "index_date", "label"]], index=False)
    # Only relative weights count. Single precision, since parallel sums differ in their last digits.
    arrays = (keys, (data.training.weight / data.training.weight.mean()).astype(np.float32), matrix.numbers)
    digest = hashlib.sha256(repr(matrix.names).encode())
    for array in (*arrays, matrix.codes.data, matrix.codes.indices, matrix.codes.indptr):
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()[:16]


def _summary(run: Run, is_champion: bool, metrics: pd.DataFrame, comparisons: pd.DataFrame) -> dict[str, Any]:
    shown = metrics[(metrics.subgroup == "all") & metrics.metric.isin(["auc", "log_loss"])]
    columns = ["split", "model", "metric", "value", "ci_low", "ci_high", "n", "positives"]
    return {
        "run_id": run.run_id,
        "task": run.task,
        "recipe": run.recipe,
        "is_champion": is_champion,
        "is_synthetic": run.is_synthetic,
        **({"patient_share": run.patient_share} if run.patient_share < 1 else {}),
        "metrics": shown.sort_values(["split", "metric"], kind="stable")[columns].to_dict("records"),
        "comparisons": comparisons[comparisons.metric == "auc_difference"]
        .rename(columns={"rule": "against"})[["split", "against", *columns[2:]]]
        .to_dict("records"),
    }
