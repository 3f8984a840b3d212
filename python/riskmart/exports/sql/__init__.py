"""A run's model as one SQL select."""
