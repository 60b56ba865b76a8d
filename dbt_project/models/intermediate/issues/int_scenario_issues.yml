models:
  - name: int_scenario_issues
    description: The rows of data_issues about named scenarios that do not apply, or have no effect.
