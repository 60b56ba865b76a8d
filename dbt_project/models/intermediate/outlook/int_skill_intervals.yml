models:
  - name: int_skill_intervals
    description: >
      The 5th and 95th percentiles of skill over 1,000 bootstrap resamples of contract years. A row
      per study, span, model and spread. Spread all is the mean over the spreads.
