"""The one reader of delimited and Parquet tables. docs/input-files.md is its manual."""

from riskmart.sources.tables.reader import describe_table, read_table

__all__ = ["describe_table", "read_table"]
