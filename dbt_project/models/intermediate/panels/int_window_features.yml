models:
  - name: int_window_features
    description: >-
      One row per study, window, series and requested feature. The value is null where the feature
      is undefined.
