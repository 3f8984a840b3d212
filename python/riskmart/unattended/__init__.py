"""`riskmart refresh`: the scheduled job."""
