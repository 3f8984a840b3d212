"""Errors that a user can cure. Each message names the cause and the cure."""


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
