"""Dinh et al.: five cohorts, with and without labs."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.base import clone

from riskmart.estimators.averages import Mean
from riskmart.estimators.ensemble import FINAL
from riskmart.evaluation.metrics import measure, of_flags
from riskmart.studies.figures import Table, auc, compared, judge
from riskmart.studies.session import Cohort, Session
from riskmart.training.loop import Fitted
from riskmart.training.recipe import Recipe, load_recipe

TEST_SHARE = 0.2
SCAN = """
    with frame as (from marts.nhanes_variable_scan where cycle_start between $first and $last)
    select name from (select cycle, {name} as name from frame)
    group by name having count(distinct cycle) = (select count(distinct cycle) from frame)
"""
LEAKS = """
    select feature from marts.feature_catalog
    where list_contains(leaks_into, $task) and list_contains($topics, topic) and mart = 'patients'
"""


def run(session: Session) -> dict[str, Table]:
    tables: dict[str, Table] = defaultdict(list, comparison=[])
    settings = [(name, block, labs) for labs in (False, True) for name, block in session.facts["blocks"].items()]
    for done, (name, block, labs) in enumerate(settings):
        label = f"{name}, {'labs' if labs else 'no labs'}"
        session.announce(label, done / len(settings))
        _run_block(session, label, block, labs, tables)
    return dict(tables)


def _run_block(session: Session, label: str, block: dict[str, Any], labs: bool, tables: dict[str, Table]) -> None:
    first, last = block["years"]
    scanned = _scan(session, "unnest(features)", first, last)
    leaks = scanned & {
        name for (name,) in session.rows(LEAKS, task=block["task"], topics=session.facts["leaks"]) if labs
    }

    def read(**options: Any) -> Cohort:
        return session.cohort(block["task"], f"cycle_start between {first} and {last}", labs=labs, **options)

    cohort = read(only=scanned, leaks=leaks)
    labels, split, folds = cohort.labels, cohort.split(TEST_SHARE), cohort.folds(session.recipe.folds)
    searched = cohort.fit(session.recipe, split, refit=False)
    tuned = _as_tuned(session.recipe, searched)
    protocol = session.run(label, cohort, tuned, folds).fitted
    default = session.run_default(label, read()).fitted.out_of_fold[FINAL]

    published = block["labs" if labs else "no labs"]
    best_model = max(published, key=lambda model: published[model][0])
    best, estimate = published[best_model][0], measure(labels, default)["auc"]
    counts = {"negatives": int((labels == 0).sum()), "positives": int(labels.sum())}
    is_same_cohort = not session.is_synthetic and counts.items() <= block["counts"].items()
    verdict = judge(estimate, best, is_same_cohort, is_leaky=bool(leaks))
    best_here = max(auc(labels, risks) or 0 for risks in protocol.out_of_fold.values())
    tables["comparison"].append(
        compared(f"{label}{' with leaks' if leaks else ''}: best AUC", best, best_here, estimate.value, verdict)
    )
    if leaks:
        clean = read(only=scanned)
        alone = replace(tuned, models={best_model: tuned.models[best_model]}, ensemble=Mean())
        risks = session.run(f"{label} without leaks", clean, alone, folds).fitted.out_of_fold[best_model]
        tables["comparison"].append(
            compared(f"{label} without leaks: {best_model} AUC", None, auc(labels, risks), estimate.value)
        )
    if labs:
        kept = next(iter(protocol.ensemble.members.values()))[0].origins_
        counts["variables"] = len({cohort.data.layout.features[column] for column in kept})
        counts["raw variables in every cycle"] = len(_scan(session, "variable", first, last))
        tables["table_4"] += [
            {"cohort": label.partition(",")[0], "count": name, "published": block["counts"].get(name), "here": count}
            for name, count in counts.items()
        ]
    for model, (published_auc, *published_rates) in published.items():
        tables["tables_5_and_6"].append(
            {"cohort": label, "model": "ensemble" if model == FINAL else model, "published_auc": published_auc}
            | {"auc": auc(labels, protocol.out_of_fold[model]), "auc_80_20": _test_auc(labels, searched, model)}
            | {"published_rates": "/".join(f"{rate:.2f}" for rate in published_rates)}
            | _balanced_rates(labels, protocol.out_of_fold[model])
            | {"is_leaky": bool(leaks)}
        )
    if block.get("ranks_features"):
        ranker = cohort.fit(load_recipe("top_features", session.seed), split, refit=False).ensemble.members["xgboost"][
            0
        ]
        top = ranker.ranking_[: session.facts["top_features"]]
        on_top = read(only=frozenset(top), leaks=leaks).fit(tuned, split, refit=False)
        tables["top_24"].append(
            {"cohort": label, "fewest_within_2_percent": ranker.count_}
            | {f"{model}_auc_80_20": _test_auc(labels, on_top, model) for model in tuned.models}
        )
        tables["top_24_features"] += [
            {"cohort": label, "rank": rank + 1, "feature": feature, "importance": importance}
            for rank, (feature, importance) in enumerate(zip(top, ranker.importances_, strict=False))
        ]


def _scan(session: Session, name: str, first: int, last: int) -> frozenset[str]:
    """The names found in every loaded cycle of the time frame."""
    return frozenset(found for (found,) in session.rows(SCAN.format(name=name), first=first, last=last))


def _as_tuned(recipe: Recipe, searched: Fitted) -> Recipe:
    """The recipe with each grid search replaced by what it chose."""
    models, chosen = {name: clone(model) for name, model in recipe.models.items()}, {}
    for name, member in searched.ensemble.members.items():
        if hasattr(search := member[-1].estimator_, "best_estimator_"):
            models[name][-1].set_params(estimator=clone(search.best_estimator_))
            chosen[name] = search.best_params_
    return replace(recipe, models=models, settings=recipe.settings | {"tuned": chosen})


def _test_auc(labels: np.ndarray, fitted: Fitted, model: str) -> float | None:
    is_test = ~np.isnan(fitted.out_of_fold[model])
    return auc(labels[is_test], fitted.out_of_fold[model][is_test])


def _balanced_rates(labels: np.ndarray, risks: np.ndarray) -> dict[str, float]:
    """Means over the two classes. A balanced fit's cutoff of one half is, once corrected, the prevalence."""
    weights, is_flagged = 1 / np.bincount(labels)[labels], risks >= labels.mean()
    sides = of_flags(labels, is_flagged, weights), of_flags(1 - labels, ~is_flagged, weights)
    return {
        rate: sum(statistic.value for side in sides if (statistic := side[rate])) / 2
        for rate in ("precision", "recall", "f1")
    }
