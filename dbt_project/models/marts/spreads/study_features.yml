models:
  - name: study_features
    description: "Which features does each spreads study request? A row per study and feature."
    data_tests:
      - unique_key: {arguments: {columns: [study, feature]}}
      - expression_is_true:
          name: study_features_rows_are_valid
          arguments:
            expression: >
              kind in ('ratio', 'time', 'series')
              and (kind = 'ratio') = (commodity is not null and region is not null)
              and feature is not null
              and label is not null
              and is_fundamental is not null
              and is_core is not null
              and is_always_kept is not null
              and is_pinned is not null
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: feature, data_type: varchar, description: "The name used in the other tables and in main_features."}
      - {name: label, data_type: varchar, description: "The display name, such as US corn stocks/use."}
      - {name: kind, data_type: varchar, description: "ratio (stocks/use), time (days to expiry) or series (an ingested series)."}
      - {name: commodity, data_type: varchar, description: "A ratio's commodity in stock_to_usage."}
      - {name: region, data_type: varchar, description: "A ratio's region."}
      - {name: bushels_per_tonne, data_type: double, description: "The commodity's bushels in a tonne. NULL if it is not counted in bushels."}
      - {name: first_report_date, data_type: date, description: "The first report that contains the ratio. NULL if none does."}
      - {name: break_date, data_type: date, description: "The report at which a revision by USDA caused a structural break in the ratio."}
      - {name: is_fundamental, data_type: boolean, description: "True if the fundamentals model may use it. A contract year whose window opens after break_date does not."}
      - {name: is_core, data_type: boolean, description: "True if it is used by the fundamentals model's core forest."}
      - {name: is_always_kept, data_type: boolean, description: "True if it is always a main feature."}
      - {name: is_pinned, data_type: boolean, description: "True if the study's main_features lists it."}
      - {name: wasde_class, data_type: varchar, description: "The commodity in stock_to_usage whose US balance sheet replaces the total, such as wheat_hard_red_winter. NULL for any other feature."}
