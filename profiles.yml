riskmart:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      # A private file: a passing build is published to riskmart.duckdb in the home folder.
      path: "{{ env_var('RISKMART_HOME', '') or 'warehouse' }}/private/build/riskmart.duckdb"
      threads: 4
      config_options:
        # Past this, DuckDB spills to disk beside the file. settings.py has the same default.
        memory_limit: "{{ env_var('RISKMART_MEMORY_LIMIT', '') or '5GB' }}"
      plugins:
        - module: riskmart.dbt_plugin
