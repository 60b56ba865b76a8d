models:
  - name: track_record
    description: "Which models beat the seasonal baseline out of sample? A row per study, spread, model and span of expired contract years."
    data_tests:
      - unique_key: {arguments: {columns: [study, spread, model, span]}}
      - expression_is_true:
          name: track_record_values_are_in_range
          arguments:
            expression: >
              years between 1 and last_year - first_year + 1
              and (skill is null or skill <= 1)
              and (skill_low is null or years >= 5 and skill_low <= skill_high + 1e-9 * (1 + abs(skill)))
              and (model = 'deciles' or coverage_50 between 0 and coverage_80 and coverage_80 <= 1)
    columns:
      - {name: study, data_type: varchar, description: "The study's name in studies.yml."}
      - {name: spread, data_type: varchar, description: "The spread, or all: skill averaged and coverage pooled over the spreads."}
      - {name: model, data_type: varchar, description: "forest, fundamentals, price_only, carryout, or deciles for the classifier."}
      - {name: span, data_type: varchar, description: "all_years or last_5_years."}
      - {name: first_year, data_type: integer, description: "The first contract year scored."}
      - {name: last_year, data_type: integer, description: "The last contract year scored."}
      - {name: years, data_type: integer, description: "The number of contract years scored."}
      - {name: skill, data_type: double, description: "1 - loss / seasonal loss, pooled over the days."}
      - {name: skill_low, data_type: double, description: "The lower bound of a 90% interval, from 1,000 bootstrap resamples of whole years. NULL with under 5 years."}
      - {name: skill_high, data_type: double, description: "The upper bound of that interval."}
      - {name: coverage_50, data_type: double, description: "The fraction of days inside the 25-75 band."}
      - {name: coverage_80, data_type: double, description: "The fraction of days inside the 10-90 band."}
      - {name: verdict, data_type: varchar, description: "better than seasonal if skill_low is above 0; not clearly better than seasonal if only skill is; else no better than seasonal."}
