models:
  - name: series_catalog
    description: Which series are loaded, and what are they called? A row per series in prices.
    data_tests:
      - unique_key: {arguments: {columns: [series]}}
    columns:
      - {name: series, data_type: varchar, description: "The series, as [group/]name."}
      - {name: label, data_type: varchar, description: "The publisher's label, such as India for wdi/IND, or else the name without its group. It need not be unique."}
      - {name: frequency, data_type: varchar, description: "weekday, week, month, quarter or year, from the median gap of the last 25 dates. NULL if it is none of these."}
      - {name: first_date, data_type: date, description: "The first date in prices."}
      - {name: last_date, data_type: date, description: "The last date in prices."}
      - {name: value_count, data_type: bigint, description: "The number of rows in prices."}
      - {name: unique_label, data_type: varchar, description: "The name that the report shows: label, with the series' name if another series has that label."}
