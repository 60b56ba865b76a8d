models:
  - name: int_scenario_scores
    description: >-
      A row per study with named scenarios, and spread with a band on its latest day: the task that
      scores the scenarios. The read_task_output macro reads the outputs.
