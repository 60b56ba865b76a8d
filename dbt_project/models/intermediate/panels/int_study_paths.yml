models:
  - name: int_study_paths
    description: >-
      One row per study and valid series, with its normalised path over the study's full window.
