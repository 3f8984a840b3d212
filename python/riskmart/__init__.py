"""riskmart."""
