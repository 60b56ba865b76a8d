models:
  - name: int_driver_issues
    description: >
      A row per issue of a spread whose drivers are missing or weak, or of a feature that the
      drivers exclude. The key is tested on data_issues.
