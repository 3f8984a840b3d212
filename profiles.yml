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
        memory_limit: "{{ env_var('RISKMART_MEMORY_LIMIT', '') or '3GB' }}"
      plugins:
        - module: riskmart.dbt_plugin
    # Spark on this machine, with all that it writes under spark/ in the home folder. docs/spark.md has a cluster's.
    spark:
      type: spark
      method: session
      host: localhost
      schema: staging
      threads: 4
      server_side_parameters:
        spark.master: local[*]
        spark.driver.host: 127.0.0.1
        spark.driver.bindAddress: 127.0.0.1
        spark.driver.memory: "{{ env_var('RISKMART_SPARK_MEMORY', '') or '4g' }}"
        spark.ui.enabled: "false"
        spark.ui.showConsoleProgress: "false"
        spark.log.level: "OFF"
        spark.sql.shuffle.partitions: "16"
        spark.sql.warehouse.dir: "{{ env_var('RISKMART_HOME', '') or 'warehouse' }}/spark"
        spark.local.dir: "{{ env_var('RISKMART_HOME', '') or 'warehouse' }}/spark/scratch"
        spark.hadoop.javax.jdo.option.ConnectionURL: >-
          jdbc:derby:{{ env_var('RISKMART_HOME', '') or 'warehouse' }}/spark/metastore;create=true
        # Derby would leave its log in the current folder.
        spark.driver.extraJavaOptions: -Dderby.stream.error.method=java.io.OutputStream.nullOutputStream
