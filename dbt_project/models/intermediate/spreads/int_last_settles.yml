models:
  - name: int_last_settles
    description: >
      A row per study, or per commodity that has no study, with the last date up to the study's end on
      which one of its spreads settled.
