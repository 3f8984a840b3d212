"""Errors that a user can cure. Each message names the cause and the cure."""

import duckdb

FULL_DISK_SIGNS = ("No space left on device", "Disk quota exceeded", "File too large")
FULL_DISK = "The disk is full ({}). Free some space and run again; what was last published is as it was."


class RiskmartError(Exception):
    """The root of every error that riskmart raises on purpose."""


class InputError(RiskmartError):
    """A raw file, or the folder of raw files, cannot be used."""


class DownloadError(RiskmartError):
    """Raw files could not be fetched."""


class WarehouseError(RiskmartError):
    """The warehouse cannot be built, published or read."""


class TaskError(RiskmartError):
    """A task is unknown, or its cohort cannot be trained on or scored."""


class LeakError(TaskError):
    """A feature gives the label away."""


class RecipeError(RiskmartError):
    """A recipe cannot be found or understood."""


class RunError(RiskmartError):
    """A stored run is missing or cannot be opened."""


class LaterFormatError(RunError):
    """A run is sound, but was stored by a later release."""


class OutputError(RiskmartError):
    """A report, an export or a list cannot be made, or written where it was asked for."""


class InexpressibleError(OutputError):
    """A part of a model has no form in SQL."""

    def __init__(self, part: str) -> None:
        super().__init__(f"SQL cannot express {part}. Export a run of the default or questionnaire recipe.")


# What the world outside can cause, as opposed to a bug.
EXPECTED = (RiskmartError, OSError, duckdb.OperationalError, duckdb.FatalException)


def full_disk_in(text: str) -> str | None:
    """Our words for it, if a library's message tells of a full disk."""
    return next((FULL_DISK.format(sign) for sign in FULL_DISK_SIGNS if sign in text), None)


def describe(error: Exception) -> str:
    return full_disk_in(str(error)) or (str(error) if isinstance(error, EXPECTED) else repr(error))
