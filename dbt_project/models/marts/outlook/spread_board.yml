models:
  - name: spread_board
    description: "What were each spread's price, band and track record on a day? A row per study, day and quoted pair or structure, until the earliest first notice or expiry of a leg."
    data_tests:
      - unique_key: {arguments: {columns: [study, commodity, date, spread, contract_year]}}
      - expression_is_true:
          name: spread_board_rows_are_consistent
          arguments:
            expression: >
              settle_date <= date and (first_notice_date is null or date < first_notice_date)
              and (report_date is null or report_date <= date)
              and (p50 is null) = (no_band_reason is not null)
              and (p50 is null or p10 <= p25 and p25 <= p50 and p50 <= p75 and p75 <= p90)
    columns:
      - {name: study, data_type: varchar, description: "The study's name. NULL for a commodity that no study covers."}
      - {name: commodity, data_type: varchar, description: "The commodity's name, as in contracts."}
      - {name: date, data_type: date, description: "A trading day, or the day of a report newer than the last settle."}
      - {name: spread, data_type: varchar, description: "A calendar spread's month codes (NZ is July against December), or a structure's name."}
      - {name: contract_year, data_type: integer, description: "The near leg's delivery year."}
      - {name: label, data_type: varchar, description: "The pair in trade notation: Jul26/Dec26."}
      - {name: days_to_expiry, data_type: integer, description: "Calendar days to the near leg's last trading day."}
      - {name: first_notice_date, data_type: date, description: "The earliest first notice day of a leg. The rows end before it. NULL for cash settlement."}
      - {name: settle_date, data_type: date, description: "The day of the prices. Before date only when a report is newer than the last settle."}
      - {name: report_date, data_type: date, description: "The release day of the latest WASDE report known."}
      - {name: value, data_type: double, description: "Near settle minus far settle, so carry is negative; or a structure's weighted sum. In the price unit."}
      - {name: change, data_type: double, description: "value minus the previous settle."}
      - {name: has_no_volume, data_type: boolean, description: "True if a leg settled without trading; NULL if its volume is unknown."}
      - {name: pct_full_carry, data_type: double, description: "-100 x value / full carry, not clipped. NULL where no storage rate is known."}
      - {name: seasonal_percentile, data_type: double, description: "The fraction of up to 15 earlier years that were lower at the same days to expiry."}
      - {name: p10, data_type: double, description: "The band model's 10th percentile, in the price unit."}
      - {name: p25, data_type: double, description: "The band model's 25th percentile, in the price unit."}
      - {name: p50, data_type: double, description: "The band model's 50th percentile, in the price unit."}
      - {name: p75, data_type: double, description: "The band model's 75th percentile, in the price unit."}
      - {name: p90, data_type: double, description: "The band model's 90th percentile, in the price unit."}
      - {name: fundamentals_p50, data_type: double, description: "The fundamentals model's median."}
      - {name: record_years, data_type: integer, description: "The number of scored contract years that had expired by that day."}
      - {name: record_skill, data_type: double, description: "The band model's skill over those years."}
      - {name: record_coverage_80, data_type: double, description: "The fraction of those years' days inside the band model's 10-90 band."}
      - {name: beats_seasonal, data_type: boolean, description: "True if record_skill is above 0."}
      - {name: no_band_reason, data_type: varchar, description: "Why there is no band. NULL if there is one."}
      - {name: verdict, data_type: varchar, description: "The band model's verdict in track_record_history on this day. NULL if record_years is 0. It uses the skill interval only until the next contract year expires."}
      - {name: seasonal_percentile_of_carry, data_type: double, description: "The fraction of up to 15 earlier years with a lower pct_full_carry at the same days to expiry. Wide carry is high here, and low in seasonal_percentile."}
      - {name: band_model, data_type: varchar, description: "The model of the band and the record: carryout, or price_only if the commodity has no WASDE table. NULL for a spread that no study models."}
      - {name: price_unit, data_type: varchar, description: "The unit of value, change and the band."}
      - {name: expression, data_type: varchar, description: "A structure's legs, as written. NULL for a calendar spread."}
      - {name: far_delivery_date, data_type: date, description: "The latest first delivery day of a leg."}
      - {name: band_position, data_type: varchar, description: "below, inside or above the 10-90 band. NULL without a band, and on a report day after the last settle: a price is compared only with the band of its own day."}
      - {name: is_outside_training, data_type: boolean, description: "True if any input of the band is outside its range on the training days. outlook_contributions names them. NULL without a band."}
