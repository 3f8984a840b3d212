riskmart:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      # A private file: a passing build is published to riskmart.duckdb in the home folder.
      path: "{{ env_var('RISKMART_HOME', '') or 'warehouse' }}/private/build/riskmart.duckdb"
      threads: 4
      plugins:
        - module: riskmart.dbt_plugin
