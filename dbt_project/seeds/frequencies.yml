seeds:
  - name: frequencies
    description: >
      A row per frequency that a panel can have, with the range of days between its observations
      and its number of periods per year.
