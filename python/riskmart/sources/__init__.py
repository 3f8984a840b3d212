"""Readers that hand raw files to dbt."""
