"""Finding a user's recipe file again, from any folder."""

import os
from pathlib import Path

from riskmart.settings import Home
from riskmart.store.record import Run

BUILT_IN = Path(__file__).parents[1] / "recipes"


def recipe_paths(home: Home, name_or_path: str) -> list[str]:
    """The file's full path, and its path from the home folder in case the two are moved together."""
    if name_or_path in (path.stem for path in BUILT_IN.glob("*.yml")):
        return []
    path = Path(name_or_path)
    path = path.parent.resolve() / path.name
    return [str(path), os.path.relpath(path, home.root)] if path.anchor == home.root.anchor else [str(path)]


def find_recipe(home: Home, run: Run) -> Path | None:
    """The file that holds the run's recipe now, if there is one."""
    places = [home.root / path for path in run.recipe_paths] or [BUILT_IN / f"{run.recipe}.yml"]
    return next((path for path in places if path.is_file()), None)
