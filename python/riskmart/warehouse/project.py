"""`riskmart init`: a copy of the dbt project for a user's own tasks and sources."""

import shutil
from pathlib import Path
from typing import Any

from riskmart.errors import OutputError
from riskmart.progress import say
from riskmart.settings import bundled_project

# The project file comes last, so that half a copy is never taken for a project.
PARTS = ("macros", "models", "seeds", "tests/sql", "profiles.yml", "dbt_project.yml")
NOT_FOR_GIT = "/data/\n/warehouse/\n/target/\n/logs/\n.user.yml\n"


def copy_project(folder: Path) -> dict[str, Any]:
    folder, bundled = folder.resolve(), bundled_project()
    if taken := [part for part in PARTS if (folder / part).exists()]:
        raise OutputError(f"{folder} already has {', '.join(taken)}. Choose another folder.")
    for part in PARTS:
        for file in filter(Path.is_file, [bundled / part, *(bundled / part).rglob("*")]):
            copy = folder / file.relative_to(bundled)
            copy.parent.mkdir(parents=True, exist_ok=True)
            # Contents only: an installed package may be read-only.
            shutil.copyfile(file, copy)
    # Keeps patient data out of the repository that the copy will probably become.
    if not (folder / ".gitignore").exists():
        (folder / ".gitignore").write_text(NOT_FOR_GIT, encoding="utf-8")
    say("Run riskmart in that folder, or set RISKMART_PROJECT to it.")
    return {"project": str(folder)}
