"""Puts the dbt project inside a wheel. An editable install uses the checkout's own."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

DBT_PROJECT = ("dbt_project.yml", "profiles.yml", "macros", "models", "seeds", "tests/sql", "sample")


class IncludeDbtProject(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            build_data["force_include"].update({path: f"riskmart/project/{path}" for path in DBT_PROJECT})
