"""The riskmart command."""
