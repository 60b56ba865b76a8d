unique_key_track_record_study__spread__model__span:
  insert into track_record select * from track_record limit 1

spread_outlook_quantiles_are_ordered:
  - update spread_outlook set p25 = p50 + 1 where rowid = 0
  - update spread_outlook set p90 = null where rowid = 0
  - update spread_outlook set p90 = 'nan' where rowid = 0

spread_outlook_references_spread_samples:
  update spread_outlook set contract_year = 1900 where rowid = 0

scored_samples_have_predictions:
  - delete from spread_outlook where rowid = 0
  - delete from decile_probabilities where rowid < 10

decile_probabilities_form_distribution:
  - update decile_probabilities set probability = probability + 0.001 where rowid = 0
  - update decile_probabilities set probability = (decile = 1)::integer where rowid < 10
  - update decile_probabilities set seasonal_probability = 2 where rowid = 0
  - update decile_probabilities set lower = upper + 1 where rowid = 0
  - update decile_probabilities set is_actual = not is_actual where rowid = 0

decile_curves_form_distribution:
  - update decile_curves set probability = probability + 0.001 where rowid = 0
  - update decile_curves set probability = (decile = 1)::integer where rowid < 10

outlook_contributions_sum_to_median:
  - update outlook_contributions set contribution = contribution + 0.001 where rowid = 0
  - update outlook_contributions set waterfall_step = 99 where waterfall_step = 1
  - delete from outlook_contributions where date = (select min(date) from outlook_contributions)

closest_years_precede_their_day:
  - update closest_years set past_year = contract_year where rowid = 0
  - update closest_years set past_date = date where rowid = 0

closest_years_references_spread_samples:
  update closest_years set past_date = date '1900-01-01' where rowid = 0

closest_years_final_value_is_last_settle:
  - update closest_years set past_final_value = past_value where past_final_value is not null
  - update closest_years set past_final_value = null where rowid = 0
  - update spread_samples set settle_date = date '1900-01-01'

report_changes_have_no_look_ahead:
  - update report_changes set report_date = date + 1 where rowid = 0
  - update report_changes set prior_report_date = report_date where rowid = 0

spread_board_rows_are_consistent:
  - update spread_board set report_date = date + 1 where rowid = 0
  - update spread_board set settle_date = date + 1 where rowid = 0
  - update spread_board set first_notice_date = date where rowid = 0
  - update spread_board set no_band_reason = null where p50 is null
  - update spread_board set p10 = p90 + 1 where p50 is not null

model_scorecard_periods_reconcile:
  - update model_scorecard set days = days + 1 where rowid = 0
  - update model_scorecard set seasonal_loss = null where rowid = 0

track_record_values_are_in_range:
  - update track_record set last_year = first_year - 1 where rowid = 0
  - update track_record set skill = 1.01 where rowid = 0
  - update track_record set skill_low = skill_high + 0.01
  - update track_record set coverage_50 = coverage_80 + 0.01

track_record_history_is_contiguous:
  - update track_record_history set valid_to = valid_to + 1 where rowid = 0
  - update track_record_history set is_latest = not is_latest where rowid = 0
  - update track_record_history set years_won = years + 1 where rowid = 0

stock_to_usage_rows_are_consistent:
  - update stock_to_usage set ratio = null where rowid = 0
  - update stock_to_usage set prior_report_date = report_date where rowid = 0
  - update stock_to_usage set ratio_revision = 0 where prior_report_date is null

seasonal_bands_values_are_in_range:
  - update seasonal_bands set years = 2 where rowid = 0
  - update seasonal_bands set percentile_of_carry = 0.5, carry_years = 2 where rowid = 0
  - update seasonal_bands set percentile = 50 where rowid = 0
  - update seasonal_bands set p75 = p90 + 0.001 where rowid = 0

feature_importance_ranks_are_in_range:
  - update feature_importance set rank = rank - 1
  - update feature_importance set rank = 999 where rank = 2

feature_importance_references_study_features:
  update feature_importance set feature = 'unknown' where rowid = 0

dependence_curves_weights_sum_to_one:
  delete from dependence_curves where rowid = 0

fingerprint_rows_are_consistent:
  - update fingerprint set value = -1 where rowid = 0
  - update fingerprint set other_feature = null where effect = 'pairwise'
