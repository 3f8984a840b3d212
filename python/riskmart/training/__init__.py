"""The one training loop, and scoring with its runs."""
