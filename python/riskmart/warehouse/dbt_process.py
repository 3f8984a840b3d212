"""Running dbt from any folder, with its errors in plain words."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable
from subprocess import PIPE, STDOUT

from riskmart.errors import WarehouseError, full_disk_in
from riskmart.progress import say
from riskmart.settings import Home, data_folder, memory_limit, project_folder

ERROR_EVENTS = {"RunResultError", "MainEncounteredError", "RunningOperationCaughtError"}
PROGRESS_EVERY = 25
DBT = "from riskmart.child import exit_with_parent; exit_with_parent(); from dbt.cli.main import cli; cli()"


def run_dbt(home: Home, arguments: list[str], target: str, settings: dict[str, str]) -> None:
    # dbt parses the project again whenever the target changes, so each keeps its own files.
    project, scratch = project_folder(), home.private / ("dbt" if target == "duckdb" else f"dbt-{target}")
    # A process of its own, since dbt keeps the build file locked until it exits.
    command = [sys.executable, "-P", "-c", DBT, *arguments]
    command += ["--project-dir", str(project), "--profiles-dir", str(project), "--target", target]
    command += ["--target-path", str(scratch / "target"), "--log-path", str(scratch / "logs")]
    command += ["--log-format", "json", "--log-format-file", "text", "--no-use-colors"]
    places = {"RISKMART_DATA": str(data_folder()), "RISKMART_HOME": str(home.root), "RISKMART_PROJECT": str(project)}
    environment = os.environ | places | {"RISKMART_MEMORY_LIMIT": memory_limit()} | settings
    with subprocess.Popen(
        command, env=environment, stdin=PIPE, stdout=PIPE, stderr=STDOUT, encoding="utf-8", errors="replace"
    ) as dbt:
        errors = _follow(dbt.stdout or [])
        dbt.wait()
    if dbt.returncode:
        raise WarehouseError(_explain(errors, dbt.returncode) + f"\ndbt's log is in {scratch / 'logs'}.")


def _follow(lines: Iterable[str]) -> list[str]:
    """Pass on progress, and return the error messages."""
    errors = []
    for line in lines:
        if not (line.startswith('{"data"') and line.endswith("}\n")):
            # Besides dbt's events come our plugin's notes, and the tracebacks of dbt's own failures.
            if line.startswith(("Waiting for", "Warning: ")):
                say(line.strip())
            elif re.match(r"[\w.]+(Error|Exception): ", line):
                errors.append(line.strip())
            continue
        event = json.loads(line)
        name, message, details = event["info"]["name"], event["info"]["msg"].strip(), event["data"]
        if name in ERROR_EVENTS or name == "RunResultFailure":
            errors.append(message)
        elif name == "RunResultWarning" or (name == "JinjaLogInfo" and not message.startswith("Not published")):
            say(message)
        elif name == "LogStartLine" and details.get("index", 1) % PROGRESS_EVERY == 0:
            say(f"Step {details['index']} of {details['total']}.")
    return errors


def _explain(errors: list[str], exit_code: int) -> str:
    if full_disk := full_disk_in("\n".join(errors)):
        return full_disk
    # Our own messages carry a prefix. One bad file fails every model that reads it, with the same message.
    ours = dict.fromkeys(re.findall(r"riskmart: (.+?)(?: SQLSTATE: \w+)?$", "\n".join(errors), re.MULTILINE))
    if not ours and any("Out of Memory Error" in error for error in errors):
        return f"The build needs more memory than {memory_limit()}, or more disk. Raise RISKMART_MEMORY_LIMIT."
    return "\n".join(ours or errors) or f"dbt ended with code {exit_code}."
