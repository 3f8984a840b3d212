"""Synthetic data in each source's raw format."""
