"""Parquet copies of raw files, kept by content so that an unchanged file is parsed once."""

import hashlib
from pathlib import Path

from riskmart.errors import InputError


class Cache:
    """Names the copies that one build uses, and deletes the rest on request."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._used: set[Path] = set()
        folder.mkdir(parents=True, exist_ok=True)

    def entry(self, recipe: str, raw_file: Path | None = None) -> Path:
        """Where the copy belongs. `recipe` holds all that shapes the copy, apart from the file's bytes."""
        digest = hashlib.sha256(recipe.encode())
        if raw_file is not None:
            try:
                with raw_file.open("rb") as content:
                    digest.update(hashlib.file_digest(content, "sha256").digest())
            except OSError as error:
                raise InputError(f"{raw_file} cannot be opened: {error.strerror}.") from error
        path = self.folder / f"{digest.hexdigest()[:32]}.parquet"
        self._used.add(path)
        return path

    def delete_unused(self) -> None:
        for path in set(self.folder.iterdir()) - self._used:
            path.unlink()
