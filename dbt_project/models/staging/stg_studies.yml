models:
  - name: stg_studies
    description: A row per study, with its settings as JSON. The key, study, is tested on studies.
