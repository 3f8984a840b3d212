"""A run's model in forms that work without riskmart."""
