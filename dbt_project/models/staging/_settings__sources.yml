sources:
  - name: settings
    description: studies.yml and the built-in reference data, loaded at the start of each run.
    schema: raw
    tables:
      - name: studies
        description: A row per study, with its settings and their defaults as JSON.
      - name: workspace
        description: One row, with the settings that belong to no study.
      - name: commodities
        description: A row per commodity, with its settings as JSON.
      - name: structures
        description: A row per spreads study and structure, with its parsed legs.
      - name: storage_rates
        description: >
          A row per commodity and storage rate, in the commodity's price unit per day. A rate applies
          to storage from starts_on until the next rate starts, and is used from announced_on.
      - name: storage_rate_floors
        description: A row per commodity and entry of variable_storage_rate.min_rates.
      - name: observation_windows
        description: >
          A row per commodity with a variable storage rate, listed month, and year from that of its
          first storage rate to 2099.
      - name: contract_dates
        description: A row per commodity, listed month and year from 1950 to 2099.
      - name: holidays
        description: A row per exchange, and one for the US government, with the days on which it is closed.
      - name: feature_definitions
        description: A row per feature that a features study can use.
      - name: price_overrides
        description: A row per entry of price_overrides in studies.yml.
      - name: contract_series
        description: A row per study and entry of its `series` that is a contract's symbol.
      - name: splits
        description: A row per entry of splits in studies.yml.
