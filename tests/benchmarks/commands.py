"""Every command as a whole process: on the sample, at real size, and with ten times the patients.

NHANES is a survey of a fixed size, so only the other two sources grow.
"""

import shutil
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from larger_data import pharmacy_copies, practice_fusion_copies
from measure import PROJECT, Measured
from workspace import Workspace, riskmart

TASK = "pharmacy_diabetes"
SAME_KEY = "a.patient_id = b.patient_id and a.index_date is not distinct from b.index_date"
QUERIES = {
    "one patient's codes": """
        from marts.pharmacy_codes where patient_id = (select min(patient_id) from marts.pharmacy_patients)
    """,
    "the 100 highest risks": "from ml.scores order by probability desc, patient_id limit 100",
    "prevalence by age": f"""
        select age_years // 10, avg(label) from marts.pharmacy_patients as a join marts.labels as b on {SAME_KEY}
        where task = '{TASK}' group by all
    """,
    "prevalence by code": f"""
        select feature, avg(label) from marts.pharmacy_codes as a join marts.labels as b on {SAME_KEY}
        where task = '{TASK}' group by all order by count(*) desc limit 100
    """,
}


def run(workspace: Workspace) -> Iterator[dict]:
    sizes = {
        "Sample": {folder.name: folder for folder in (PROJECT / "sample").iterdir()},
        "Real": {folder.name: folder.resolve() for folder in workspace.all_sources.iterdir()},
        "Ten times": {
            "nhanes": workspace.source("nhanes"),
            "practice_fusion": practice_fusion_copies(workspace, 10),
            "pharmacy": pharmacy_copies(workspace, 10),
        },
    }
    table: dict[str, dict[str, str]] = defaultdict(dict)
    for size, sources in sizes.items():
        data = workspace.linked("commands", {name: files for name, files in sources.items() if name != "pharmacy"})
        shutil.copytree(sources["pharmacy"], data / "pharmacy")
        for command, measured in _commands(data, workspace.fresh("trial")):
            table[command][size] = str(measured)
    return ({"Command": command} | cells for command, cells in table.items())


def _commands(data: Path, home: Path) -> Iterator[tuple[str, Measured]]:
    run = partial(riskmart, data, home)
    yield "`--help`", run("--help")
    yield "`build`, the first", run("build")
    yield "`build`, nothing changed", run("build")
    _save_again(data / "pharmacy" / "patients.csv")
    yield "`build`, one file changed", run("build")
    yield "`train`", run("train", TASK)
    yield "`score`", run("score", TASK)
    yield "`report`", run("report", TASK, "--output", home / "report.html")
    yield "`export --format sql`", run("export", TASK, "--format", "sql", "--output", home / "risk.sql")
    yield "`refresh`, the first after a build", run("refresh")
    yield "`refresh`, nothing changed", run("refresh")
    for name, query in QUERIES.items():
        yield f"`query`, {name}", run("query", query)


def _save_again(file: Path) -> None:
    """Less its last row."""
    file.write_bytes(b"".join(file.read_bytes().splitlines(keepends=True)[:-1]))
