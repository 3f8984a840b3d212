"""Best levels: macros/best_levels.sql, run on data frames and as a step of a model."""
