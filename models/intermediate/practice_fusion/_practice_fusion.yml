models:
  - name: int_practice_fusion__problems
    description: One row a fault in the files that must stop the build.
    data_tests: [stop_on_problems]
