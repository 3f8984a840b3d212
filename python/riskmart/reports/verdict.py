"""The report's opening, in plain words. It claims a difference only where the 95% interval shows one."""

from dataclasses import dataclass

from riskmart.evaluation.statistic import Estimate
from riskmart.reports.evidence import Evidence, Figures
from riskmart.reports.wording import percent

# The lowest AUC that earns each phrase.
RANKS = ((0.8, "well"), (0.7, "moderately well"), (0.0, "poorly"))
NEAR_CHANCE = 0.6
# An error in the mean risk, as log-odds, or in its spread, that is too small to change a decision.
SLIGHT = 0.1
# The same for the mean risk of a subgroup.
NOTABLE = 0.25


@dataclass(frozen=True)
class Verdict:
    headline: str
    # Each finding's lead, and the sentences after it.
    findings: list[tuple[str, str]]


def verdict_on(evidence: Evidence) -> Verdict:
    findings = [_ranking(evidence), _against_rule(evidence), _calibration(evidence), _groups(evidence), _next(evidence)]
    return Verdict(_headline(evidence), [finding for finding in findings if finding])


def standing(figures: Figures) -> str:
    """Better or worse only if the sample and its population agree."""
    differences = [kind["auc_difference"] for kind in (figures.sample, figures.weighted) if kind]
    if all(difference.ci_low > 0 for difference in differences):
        return "better than"
    return "worse than" if all(difference.ci_high < 0 for difference in differences) else "not clearly different from"


def _headline(evidence: Evidence) -> str:
    aucs = [kind["auc"] for kind in (evidence.final.sample, evidence.final.weighted) if kind]
    if any(auc.ci_low <= 0.5 or auc.value <= 0.5 for auc in aucs):
        return "The model has not been shown to beat chance. Do not use it."
    how = next(phrase for lowest, phrase in RANKS if min(auc.value for auc in aucs) >= lowest)
    rules = evidence.rules(evidence.split)
    against = f", and is {standing(rules[0][1])} the {rules[0][0].name}" if rules else ""
    at_chance = [
        name
        for name, figures in _named_groups(evidence).items()
        if (auc := figures.get("auc")) and auc.value < NEAR_CHANCE and auc.ci_low <= 0.5
    ]
    warning = f" It is near chance for {', '.join(at_chance)}." if at_chance else ""
    return f"The model ranks people by risk {how}{against}.{warning}"


def _ranking(evidence: Evidence) -> tuple[str, str]:
    final = evidence.final
    auc, flagged, found, precision = map(final.get, ("auc", "flagged", "sensitivity", "precision"))
    assert auc
    text = f"Given one person who is a case and one who is not, it puts the case higher {auc.value:.0%} of the time."
    if flagged and found and precision:
        text += (
            f" Flagging a risk of {percent(evidence.threshold)} or more picks out {flagged.value:.0%} of people and "
            f"finds {found.value:.0%} of cases; {precision.value:.0%} of those flagged are cases."
        )
    return "Finding cases", text


def _against_rule(evidence: Evidence) -> tuple[str, str] | None:
    for rule, figures in evidence.rules(evidence.split)[:1]:
        by_rule, by_model, change = map(figures.get, ("rule_tested", "model_tested", "tested_difference"))
        if by_rule and by_model and change:
            doubt = "" if change.ci_low > 0 or change.ci_high < 0 else ", a gap that could be chance"
            return "Against current practice", (
                f"The {rule.name} sends {1000 * by_rule.value:.0f} in 1,000 people for a test. The model finds as "
                f"many cases by sending {1000 * by_model.value:.0f}{doubt}."
            )
    return None


def _calibration(evidence: Evidence) -> tuple[str, str] | None:
    names = ("mean_risk", "prevalence", "calibration_intercept", "calibration_slope")
    predicted, observed, intercept, slope = map(evidence.final.get, names)
    if not (predicted and observed and intercept and slope):
        return None
    faults = [
        _fault(intercept, 0, SLIGHT, "too high on average", "too low on average"),
        _fault(slope, 1, SLIGHT, "too extreme", "too close to the average"),
    ]
    found = " and ".join(fault for fault in faults if fault)
    text = f"It predicts {percent(predicted.value)} on average, where {percent(observed.value)} are cases."
    if found:
        text += f" Its risks are {found}: recalibrate before quoting one to a patient."
    elif evidence.split == "cv":
        text += " That is to be expected on the rows it was calibrated to."
    else:
        text += " No clear error shows."
    return "Are the risks right?", text


def _named_groups(evidence: Evidence) -> dict[str, Figures]:
    return {
        f'"{family}: {name}"' if family else f'"{name}"': figures
        for family, members in evidence.subgroups(evidence.split).items()
        for name, figures in members.items()
        if figures and figures.n < evidence.final.n
    }


def _groups(evidence: Evidence) -> tuple[str, str] | None:
    groups = _named_groups(evidence)
    aucs = {name: auc.value for name, figures in groups.items() if (auc := figures.get("auc"))}
    if not aucs:
        return None
    weakest = min(aucs, key=aucs.__getitem__)
    faults = {
        name: _fault(intercept, 0, NOTABLE, "high", "low")
        for name, figures in groups.items()
        if (intercept := figures.get("calibration_intercept"))
    }
    text = f"Of the groups large enough to show, ranking is weakest for {weakest} (AUC {aucs[weakest]:.2f})."
    if found := {name: rate.value for name, figures in groups.items() if (rate := figures.get("sensitivity"))}:
        most_missed = min(found, key=found.__getitem__)
        text += f" The cutoff misses most for {most_missed}, where it finds {found[most_missed]:.0%} of cases."
    for side in ("low", "high"):
        if names := [name for name, fault in faults.items() if fault == side]:
            text += f" Risks are too {side} for {', '.join(names)}."
    return "For whom", text


def _next(evidence: Evidence) -> tuple[str, str]:
    if not evidence.task.is_for_scoring:
        return "Before use", "This task exists for comparison with a publication. It is not for use on patients."
    if evidence.split == "holdout":
        tested = "These figures come from rows that were held out of training."
    else:
        tested = "These figures come from cross-validation, with no test on a later period or another site."
    return "Before use", f"{tested} Check the model on your own patients. It ranks for follow-up and does not diagnose."


def _fault(estimate: Estimate, ideal: float, slight: float, if_under: str, if_over: str) -> str | None:
    if estimate.ci_high < ideal and estimate.value < ideal - slight:
        return if_under
    return if_over if estimate.ci_low > ideal and estimate.value > ideal + slight else None
