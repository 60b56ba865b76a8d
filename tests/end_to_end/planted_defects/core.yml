prices_rows_are_valid:
  - update prices set series = null where rowid = 0
  - update prices set date = null where rowid = 0
  - update prices set value = null where rowid = 0
  - update prices set value = 'nan' where rowid = 0

prices_references_source_files:
  update prices set source_file = 'unknown.csv' where rowid = 0

futures_prices_rows_are_valid:
  - update futures_prices set commodity = null where rowid = 0
  - update futures_prices set month_code = 'A' where rowid = 0
  - update futures_prices set settle = 'inf' where rowid = 0

futures_prices_references_source_files:
  update futures_prices set source_file = 'unknown.csv' where rowid = 0

futures_prices_references_contracts:
  delete from contracts where rowid = 0

price_marts_reconcile_with_staging:
  - delete from prices where rowid = 0
  - delete from futures_prices where rowid = 0
  - insert into futures_prices select * replace (date '1990-01-02' as date) from futures_prices limit 1
  - delete from prices where series = (select min(series) from prices)
  - update prices set series = 'unknown' where rowid = 0

source_files_rows_are_valid:
  - update source_files set checksum = null where rowid = 0
  - update source_files set first_date = last_date + 1 where rowid = 0

source_files_reconcile_with_staging:
  - delete from raw.quotes where rowid = 0
  - delete from raw.wasde where rowid = 0
  - delete from source_files where rowid = 0

balance_sheets_rows_are_valid:
  - update balance_sheets set value = null where rowid = 0
  - update balance_sheets set prior_report_date = report_date where revision is not null
  - update balance_sheets set revision = null

balance_sheets_reconcile_with_wasde:
  delete from balance_sheets where rowid = 0

contracts_rows_are_valid:
  - update contracts set last_trade_date = null where rowid = 0
  - update contracts set market_year = contract_year + 1 where rowid = 0

studies_rows_are_valid:
  - update studies set kind = 'unknown' where rowid = 0
  - update studies set settings = null where rowid = 0

data_issues_rows_are_valid:
  - update data_issues set severity = 'fatal' where rowid = 0
  - update data_issues set issue_code = 'Weak drivers' where rowid = 0
  - update data_issues set subject = null where rowid = 0

data_issues_references_studies:
  update data_issues set study = 'unknown' where rowid = 0

series_availability_starts_after_observation:
  - >
    insert into intermediate.int_series_availability by name
    select date '2024-02-01' as observation_date, date '2024-02-01' as available_date,
        date '2024-04-01' as expiry_date
  - >
    insert into intermediate.int_series_availability by name
    select date '2024-02-01' as observation_date, date '2024-03-16' as available_date,
        date '2024-03-15' as expiry_date

calendar_spreads_rows_are_valid:
  - update calendar_spreads set value = null where rowid = 0
  - update calendar_spreads set interest_rate_pct = null where rowid = 0
  - update calendar_spreads set full_carry = null where rowid = 0

forward_curve_rows_are_valid:
  - update forward_curve set days_to_expiry = -1 where rowid = 0
  - update forward_curve set premium_to_front = 1 where position = 1

spread_marts_reconcile_with_futures_prices:
  - delete from calendar_spreads where rowid = 0
  - delete from forward_curve where rowid = 0

spread_samples_rows_are_valid:
  - update spread_samples set report_date = date + 1 where rowid = 0
  - update spread_samples set settle_date = date + 1, value = null where rowid = 0
  - update spread_samples set window_opens_on = date + 1 where rowid = 0
  - update spread_samples set value = null where rowid = 0
  - update spread_samples set market_year = null where rowid = 0

spread_samples_references_studies:
  delete from studies where kind = 'spreads'

spread_samples_references_spread_prices:
  - update spread_prices set study = 'wheat'
  - update spread_samples set value = value + 0.25 where rowid = 0
  - update spread_samples set front_price = front_price + 0.25 where rowid = 0

spread_features_rows_are_valid:
  - update spread_features set report_date = date + 1 where rowid = 0
  - update spread_features set value = null where rowid = 0

spread_features_references_study_features:
  delete from study_features where feature = 'days_to_expiry'

study_features_rows_are_valid:
  - update study_features set kind = 'unknown' where kind = 'time'
  - update study_features set region = null where kind = 'ratio'
  - update study_features set is_core = null where rowid = 0
