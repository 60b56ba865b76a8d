models:
  - name: int_scored_years
    description: >
      The loss and coverage totals of each expired contract year. A row per study, spread, model,
      span and contract year. Each of the latest five years is in both spans.
