"""Finding a source's raw files."""

from pathlib import Path

from riskmart.settings import SYNTHETIC_MARKER


def source_files(data: Path, source: str) -> list[Path]:
    """Every visible file at any depth in the source's folder, whose name may be in any letter case."""
    return [file for entry in _visible(data) if entry.name.lower() == source for file in files_in(entry)]


def is_synthetic(data: Path, source: str) -> bool:
    return any(file.name == SYNTHETIC_MARKER for file in source_files(data, source))


def _visible(folder: Path) -> list[Path]:
    return sorted(entry for entry in folder.iterdir() if not entry.name.startswith((".", "~$")))


def files_in(entry: Path) -> list[Path]:
    # Not rglob, which skips linked folders.
    return [file for child in _visible(entry) for file in files_in(child)] if entry.is_dir() else [entry]
