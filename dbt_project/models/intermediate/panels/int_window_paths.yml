models:
  - name: int_window_paths
    description: >-
      One row per study, window and series that can be normalised in that window. The path is
      min-max scaled in a features study, and indexed to 1 on the window's first period in an
      amplitude study.
