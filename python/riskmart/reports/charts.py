"""The report's charts, as SVG images."""

import base64
import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from riskmart.reports.curves import calibration_points, cutoff_points, net_benefit
from riskmart.reports.evidence import Evidence
from riskmart.training.results import WEIGHTED, designs_of

MODEL: dict[str, Any] = {"color": "#14609b", "linewidth": 2}
REFERENCE: dict[str, Any] = {"color": "#8795a1", "linewidth": 1, "linestyle": "--"}
OTHER_COLORS = ("#c2570c", "#7a4fa3", "#2e7d5b")
FEW_POINTS = 15
MARKERS = ("o", "s", "^")
STYLE: dict[Any, Any] = {
    "font.size": 9.5,
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#8795a1",
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#edf1f5",
    "legend.frameon": False,
    "legend.fontsize": 8.5,
    # The same run gives the same file.
    "svg.hashsalt": "riskmart",
}


@dataclass(frozen=True)
class Plotted:
    points: pd.DataFrame
    calibration: pd.DataFrame
    prevalence: float
    threshold: float
    # By name, each rule's sensitivity and specificity.
    rules: dict[str, tuple[float, float]]


def draw_charts(evidence: Evidence) -> dict[str, str]:
    """Data addresses by the name of the chart."""
    plotted = _plotted(evidence)
    charts = (roc, calibration, precision_recall, decision, captured_response, lift, accuracy)
    with matplotlib.rc_context(STYLE):
        return {chart.__name__: _image(chart, plotted) for chart in charts}


def roc(axes: Axes, plotted: Plotted) -> None:
    axes.plot([0, *(1 - plotted.points.specificity)], [0, *plotted.points.sensitivity], label="Model", **MODEL)
    axes.plot([0, 1], [0, 1], label="Chance", **REFERENCE)
    _mark_rules(axes, {name: (1 - cleared, found) for name, (found, cleared) in plotted.rules.items()})
    axes.set(xlabel="False alarms (1 - specificity)", ylabel="Cases found (sensitivity)", xlim=(0, 1), ylim=(0, 1.01))


def calibration(axes: Axes, plotted: Plotted) -> None:
    groups = plotted.calibration
    top = min(1.08 * groups.max(axis=None), 1)
    axes.plot([0, top], [0, top], label="Perfect", **REFERENCE)
    axes.vlines(groups.predicted, groups.ci_low, groups.ci_high, color=MODEL["color"], linewidth=1)
    axes.plot(groups.predicted, groups.observed, "o", markersize=5, label="Model, with 95% interval", **MODEL)
    axes.set(xlabel="Predicted risk", ylabel="Observed risk", xlim=(0, top), ylim=(0, top))


def precision_recall(axes: Axes, plotted: Plotted) -> None:
    axes.plot(plotted.points.sensitivity, plotted.points.precision, label="Model", **MODEL)
    axes.axhline(plotted.prevalence, label="Chance", **REFERENCE)
    axes.set(xlabel="Cases found (recall)", ylabel="Flagged who are cases (precision)", xlim=(0, 1), ylim=(0, None))


def decision(axes: Axes, plotted: Plotted) -> None:
    prevalence = plotted.prevalence
    top = min(max(5 * prevalence, 1.5 * plotted.threshold), 0.8)
    points, cutoffs = plotted.points[plotted.points.cutoff < 1], np.linspace(0, top)
    gains = net_benefit(prevalence, points.sensitivity, points.specificity, points.cutoff)
    axes.plot(points.cutoff, gains, label="Model", zorder=3, **MODEL)
    for (name, (found, cleared)), color in zip(plotted.rules.items(), OTHER_COLORS, strict=False):
        axes.plot(cutoffs, net_benefit(prevalence, found, cleared, cutoffs), label=name, color=color, linewidth=1.2)
    axes.plot(cutoffs, net_benefit(prevalence, 1, 0, cutoffs), label="Test everyone", **REFERENCE)
    axes.axhline(0, label="Test nobody", color="#1c2733", linewidth=1)
    axes.set(xlabel="Risk at which a test is worthwhile", ylabel="Net benefit (cases per 100)")
    axes.set(xlim=(0, top), ylim=(-0.15 * prevalence, 1.1 * prevalence))
    axes.yaxis.set_major_formatter(lambda value, _: f"{100 * value:.3g}")


def captured_response(axes: Axes, plotted: Plotted) -> None:
    axes.plot([0, *plotted.points.flagged], [0, *plotted.points.sensitivity], label="Model", **MODEL)
    axes.plot([0, 1], [0, 1], label="Chance", **REFERENCE)
    share = plotted.prevalence
    rules = plotted.rules.items()
    _mark_rules(axes, {name: (share * found + (1 - share) * (1 - cleared), found) for name, (found, cleared) in rules})
    axes.set(xlabel="People tested, highest risk first", ylabel="Cases found", xlim=(0, 1), ylim=(0, 1.01))


def lift(axes: Axes, plotted: Plotted) -> None:
    axes.plot(plotted.points.flagged, plotted.points.lift, label="Model", **MODEL)
    axes.axhline(1, label="Chance", **REFERENCE)
    axes.set(xlabel="People tested, highest risk first", ylabel="Times the average risk", xlim=(0, 1), ylim=(0, None))
    axes.yaxis.set_major_formatter("{x:g}")


def accuracy(axes: Axes, plotted: Plotted) -> None:
    points = plotted.points
    axes.plot(points.cutoff, points.accuracy, label="Accuracy", **MODEL)
    for rate, color in zip(("sensitivity", "specificity"), OTHER_COLORS, strict=False):
        axes.plot(points.cutoff, points[rate], label=rate.capitalize(), color=color, linewidth=1.2)
    axes.axvline(plotted.threshold, label="Chosen cutoff", **REFERENCE)
    axes.set(xlabel="Cutoff", ylabel="Share classed rightly", xlim=(0, None), ylim=(0, 1.01))


def _mark_rules(axes: Axes, places: dict[str, tuple[float, float]]) -> None:
    for (name, place), color, marker in zip(places.items(), OTHER_COLORS, MARKERS, strict=False):
        axes.plot(*place, marker, color=color, markersize=6, label=name)


def _plotted(evidence: Evidence) -> Plotted:
    designs = designs_of(evidence.rows)
    design = designs.get(WEIGHTED, designs[""])
    counts = design.weights > 0
    labels, risks = evidence.rows.label.to_numpy(float)[counts], evidence.rows.probability.to_numpy()[counts]
    rules = {
        rule.name: (found.value, cleared.value)
        for rule, figures in evidence.rules(evidence.split)
        if (found := figures.get("rule_sensitivity")) and (cleared := figures.get("rule_specificity"))
    }
    rows = (labels, risks, design[counts], evidence.least)
    prevalence = float(np.average(labels, weights=design.weights[counts]))
    return Plotted(cutoff_points(*rows), calibration_points(*rows), prevalence, evidence.threshold, rules)


def _image(chart: Callable[[Axes, Plotted], None], plotted: Plotted) -> str:
    figure = Figure(figsize=(4.6, 3.5))
    axes = figure.add_axes((0.15, 0.14, 0.8, 0.83))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:.3g}%"))
    chart(axes, plotted)
    if len(plotted.points) < FEW_POINTS:
        # Only the points are measured, so a coarse curve shows where they are.
        for line in axes.lines:
            if line.get_color() == MODEL["color"]:
                line.set(marker="o", markersize=4)
    axes.legend(loc="lower right" if chart is calibration else "best")
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()
