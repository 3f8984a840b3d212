"""The five publications' protocols. Each has a module, and a YAML file of its cohorts and published figures."""
