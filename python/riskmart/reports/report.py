"""`riskmart report`: one HTML file on a run, from the run's folder alone."""

from pathlib import Path
from typing import Any

from riskmart.pages import default_path, render, write_text, years
from riskmart.reports.charts import draw_charts
from riskmart.reports.disclosure import LEAST_PEOPLE
from riskmart.reports.evidence import Evidence
from riskmart.reports.verdict import verdict_on
from riskmart.reports.wording import FILTERS
from riskmart.settings import Home
from riskmart.store.run_tables import chosen_run


def write_report(home: Home, task: str, run_id: str | None, output: Path | None) -> dict[str, Any]:
    run = chosen_run(home, task, run_id)
    evidence = Evidence(home, run)
    verdict = verdict_on(evidence)
    page = render(
        "reports/report.html",
        FILTERS,
        run=run,
        evidence=evidence,
        verdict=verdict,
        charts=draw_charts(evidence),
        years=years(run.training_releases),
        least_people=LEAST_PEOPLE,
    )
    path = output or default_path(task, "-report.html")
    write_text(path, page, (".html", ".htm"))
    return {
        "task": task,
        "run_id": run.run_id,
        "is_synthetic": run.is_synthetic,
        "verdict": verdict.headline,
        "output": str(path),
    }
