"""What a run's folder says about it, less every figure that rests on too few people."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from riskmart.errors import OutputError
from riskmart.evaluation.statistic import Estimate
from riskmart.reports.disclosure import (
    LEAST_PEOPLE,
    can_show,
    groups_to_show,
    is_safe_remainder,
    merge_small_steps,
    overlapping_groups_to_show,
)
from riskmart.settings import Home
from riskmart.store.record import Run
from riskmart.store.run_tables import has_table, read_table
from riskmart.training.loop import FINAL
from riskmart.training.results import WEIGHTED

TOP_FEATURES = 15
# Subgroups that are not named `family: group`. They may overlap.
NO_FAMILY = ""
OF_FLAGS = ("flagged", "sensitivity", "specificity", "precision", "recall", "f1", "accuracy", "net_benefit")
OF_RULE_FLAGS = ("rule_sensitivity", "rule_specificity", "rule_tested", "model_tested", "tested_difference")


@dataclass
class Figures:
    """The metrics of one group of rows: for its population if the run has weights, and for the rows as they are."""

    n: int = 0
    positives: int = 0
    sample: dict[str, Estimate] = field(default_factory=dict)
    weighted: dict[str, Estimate] = field(default_factory=dict)

    @classmethod
    def of(cls, rows: pd.DataFrame) -> "Figures":
        figures = cls(int(rows.n.iloc[0]), int(rows.positives.iloc[0])) if "n" in rows else cls()
        for metric, *estimate in rows[["metric", *Estimate._fields]].itertuples(index=False):
            kind = figures.weighted if metric.startswith(WEIGHTED) else figures.sample
            kind[metric.removeprefix(WEIGHTED)] = Estimate(*estimate)
        return figures

    def get(self, metric: str) -> Estimate | None:
        return (self.weighted or self.sample).get(metric)

    def withhold(self, *metrics: str) -> None:
        for metric in metrics:
            self.sample.pop(metric, None)
            self.weighted.pop(metric, None)


class Evidence:
    def __init__(self, home: Home, run: Run) -> None:
        self.home, self.run = home, run
        self.task = self._table("task").iloc[0]
        predictions = self._table("predictions", filters=[("model", "==", FINAL)])
        rows = predictions.astype({"index_date": "datetime64[s]"}).merge(
            self._table("design").astype({"index_date": "datetime64[s]"}), on=["patient_id", "index_date"]
        )
        people = rows.groupby(["split", "label"]).patient_id.nunique().unstack(fill_value=0).min(axis=1)
        self.splits = [split for split in ("holdout", "cv") if people.get(split, 0) >= LEAST_PEOPLE]
        if "cv" not in self.splits:
            raise OutputError(f"Run {run.run_id} has under {LEAST_PEOPLE} people of one class, too few to report on.")
        # The sterner test leads.
        self.split = self.splits[0]
        self.rows = rows[rows.split == self.split]
        # A patient can have several rows, so this many are needed to be sure of enough people.
        self.least = LEAST_PEOPLE * int(rows.groupby("split").patient_id.value_counts().max())
        self.unit = "people" if rows.index_date.isna().all() else "records"
        self._metrics = self._table("metrics")
        self.final = self.models(self.split)[FINAL]
        self.threshold = self.final.sample["threshold"].value

    def models(self, split: str) -> dict[str, Figures]:
        """The model that ships comes first."""
        overall = self._metrics[(self._metrics.split == split) & (self._metrics.subgroup == "all")]
        models = {str(model): self._safe(rows) for model, rows in overall.groupby("model", sort=False)}
        return {FINAL: models.pop(FINAL)} | models

    def subgroups(self, split: str) -> dict[str, dict[str, Figures | None]]:
        """By family, such as sex, and then by group. None where a group is withheld."""
        metrics, total = self._metrics, self.models(split)[FINAL]
        metrics = metrics[(metrics.split == split) & (metrics.model == FINAL) & (metrics.subgroup != "all")]
        families: dict[str, dict[str, Figures | None]] = {}
        for family, rows in metrics.groupby(metrics.subgroup.str.extract("^(.*?):", expand=False).fillna(NO_FAMILY)):
            sizes = rows.groupby("subgroup")[["n", "positives"]].first()
            choose = overlapping_groups_to_show if family == NO_FAMILY else groups_to_show
            shown = choose(self.least, sizes, total.n, total.positives)
            groups = {name: self._safe(rows[rows.subgroup == name]) if name in shown else None for name in sizes.index}
            kept = [figures for figures in groups.values() if figures]
            for together in [[figures] for figures in kept] if family == NO_FAMILY else [kept]:
                self._withhold_flags_by_difference(together, total)
            families[str(family)] = {name.split(":", 1)[-1].strip(): figures for name, figures in groups.items()}
        return families

    def rules(self, split: str) -> list[tuple[Any, Figures]]:
        """Each rule's row of the seed, with its comparison."""
        comparisons, found = self._table("comparisons"), []
        for rule in self._table("rules").itertuples():
            rows = comparisons[(comparisons.rule == rule.rule) & (comparisons.split == split)]
            figures = Figures.of(rows) if len(rows) else Figures()
            if can_show(LEAST_PEOPLE, figures.positives, figures.n - figures.positives):
                if not can_show(self.least, *_cells(figures, "rule_")):
                    figures.withhold(*OF_RULE_FLAGS)
                found.append((rule, figures))
        return found

    @cached_property
    def unknown_answers(self) -> dict[str, Figures]:
        """By the wording of what is unknown. Empty unless the run is a questionnaire."""
        if not has_table(self.home, self.run, "unknown_answers"):
            return {}
        table, labels = self._table("unknown_answers"), self._table("questions").set_index("answer").label
        return {
            " + ".join(labels.get(answer, answer) for answer in str(unknown).split(", ")): Figures.of(rows)
            for unknown, rows in table[table.split == self.split].groupby("unknown", sort=False)
        }

    @cached_property
    def cohort(self) -> dict[str, Any]:
        steps = dict(self._table("cohort_steps").groupby("step", sort=False).rows.sum())
        total, training, holdout = sum(steps.values()), steps.pop("training"), steps.pop("holdout", 0)
        if holdout and "holdout" not in self.splits:
            steps["Held out, with too few of one class to report on"], holdout = holdout, 0
        left_out = merge_small_steps(self.least, list(steps.items()))
        shown_total = total if all(rows for _, rows in left_out) else None
        return {"total": shown_total, "left_out": left_out, "training": training, "holdout": holdout}

    @cached_property
    def features(self) -> pd.DataFrame:
        """Those that the model leans on, the most important first."""
        features = self._table("features").merge(self._catalog, on="feature")
        return features[(features.importance > 0) & ~(features.holders < self.least)].head(TOP_FEATURES)

    @cached_property
    def feature_count(self) -> int:
        importance = self._table("features").importance
        return int((importance != 0).sum())

    @cached_property
    def barred(self) -> list[tuple[str, list[str], list[str]]]:
        """Each reason, with the columns that it bars and the topics of the codes."""
        return [
            (str(reason), list(rows.feature[rows.mart != "codes"]), sorted(set(rows.topic[rows.mart == "codes"])))
            for reason, rows in self._catalog.groupby("barred_because")
        ]

    @cached_property
    def data_quality(self) -> pd.DataFrame:
        return self._table("data_quality").sort_values("row_count", ascending=False, kind="stable")

    @cached_property
    def _catalog(self) -> pd.DataFrame:
        return self._table("catalog")

    def _table(self, name: str, **options: Any) -> pd.DataFrame:
        return read_table(self.home, self.run, name, **options)

    def _safe(self, rows: pd.DataFrame) -> Figures:
        figures = Figures.of(rows)
        if not can_show(self.least, *_cells(figures)):
            figures.withhold(*OF_FLAGS)
        if captured := figures.sample.get("captured_response"):
            found = captured.value * figures.positives
            if not can_show(self.least, found, figures.positives - found):
                figures.withhold("captured_response", "lift")
        return figures

    def _withhold_flags_by_difference(self, groups: list[Figures], total: Figures) -> None:
        """The cells of the groups not shown follow from the total's, so together they must be large enough."""
        shown = sorted((group for group in groups if "sensitivity" in group.sample), key=lambda group: group.positives)
        while shown and "sensitivity" in total.sample:
            if is_safe_remainder(self.least, _cells(total) - sum(map(_cells, shown))):
                break
            shown.pop(0).withhold(*OF_FLAGS)


def _cells(figures: Figures, prefix: str = "") -> np.ndarray:
    """Found, missed, cleared and wrongly flagged, as the totals and the two rates give them away."""
    cases, others = figures.positives, figures.n - figures.positives
    found = figures.sample[f"{prefix}sensitivity"].value * cases
    cleared = figures.sample[f"{prefix}specificity"].value * others
    return np.rint([found, cases - found, cleared, others - cleared])
