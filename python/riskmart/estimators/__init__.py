"""scikit-learn estimators that recipes name."""
