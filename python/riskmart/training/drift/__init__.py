"""Comparing the patients being scored with those that a run learned from. The rules are in the SQL files."""
