models:
  - name: int_contract_problems
    description: One row a break in the contract that training relies on.
    data_tests: [stop_on_problems]
