"""`riskmart build`: `dbt build` from any folder, with its errors in plain words."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable

from riskmart.errors import WarehouseError
from riskmart.progress import say
from riskmart.settings import Home, bundled_project, data_folder, memory_limit, project_folder

ERROR_EVENTS = {"RunResultError", "MainEncounteredError"}
PROGRESS_EVERY = 25


def build(home: Home, replace: bool) -> None:
    data, project, scratch = data_folder(), project_folder(), home.private / "dbt"
    # A process of its own, since dbt keeps the build file locked until it exits.
    command = [sys.executable, "-P", "-c", "from dbt.cli.main import cli; cli()", "build"]
    command += ["--project-dir", str(project), "--profiles-dir", str(project), "--target", "duckdb"]
    command += ["--target-path", str(scratch / "target"), "--log-path", str(scratch / "logs")]
    command += ["--log-format", "json", "--log-format-file", "text", "--no-use-colors"]
    settings = {"RISKMART_DATA": str(data), "RISKMART_HOME": str(home.root), "RISKMART_MEMORY_LIMIT": memory_limit()}
    settings["RISKMART_PROJECT"] = str(project)
    settings |= {"RISKMART_REPLACE": "1"} if replace else {}
    say(f"Building from {data}" + ("." if project == bundled_project() else f", with the project in {project}."))
    with subprocess.Popen(
        command, env=os.environ | settings, stdout=subprocess.PIPE, encoding="utf-8", errors="replace"
    ) as dbt:
        errors = _follow(dbt.stdout or [])
    if dbt.returncode:
        raise WarehouseError(_explain(errors, dbt.returncode) + f"\ndbt's log is in {scratch / 'logs'}.")


def _follow(lines: Iterable[str]) -> list[str]:
    """Pass on progress, and return the error messages."""
    errors = []
    for event in (json.loads(line) for line in lines if line.startswith("{")):
        name, message, details = event["info"]["name"], event["info"]["msg"].strip(), event["data"]
        if name in ERROR_EVENTS or name == "RunResultFailure":
            errors.append(message)
        elif name == "RunResultWarning" or (name == "JinjaLogInfo" and not message.startswith("Not published")):
            say(message)
        elif name == "LogStartLine" and details.get("index", 1) % PROGRESS_EVERY == 0:
            say(f"Step {details['index']} of {details['total']}.")
    return errors


def _explain(errors: list[str], exit_code: int) -> str:
    # Our own messages carry a prefix. One bad file fails every model that reads it, with the same message.
    ours = dict.fromkeys(re.findall(r"riskmart: (.+)", "\n".join(errors)))
    if not ours and any("Out of Memory Error" in error for error in errors):
        return f"The build needs more memory than {memory_limit()}, or more disk. Raise RISKMART_MEMORY_LIMIT."
    return "\n".join(ours or errors) or f"dbt ended with code {exit_code}."
