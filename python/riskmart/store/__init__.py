"""Stored runs, champions and scores."""
