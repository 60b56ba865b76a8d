models:
  - name: int_panel_sizes
    description: >-
      One row per study that matches a series after exclusions. rejection_reason is set if the study
      exceeds a size limit, so that no later model processes it.
