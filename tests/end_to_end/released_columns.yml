# The released columns of each mart, in order, with their DuckDB types. New columns go after them.
balance_sheets:
  report_date: date
  commodity: varchar
  region: varchar
  market_year: integer
  attribute: varchar
  unit: varchar
  value: double
  prior_report_date: date
  prior_value: double
  revision: double
  source_file: varchar
calendar_spreads:
  commodity: varchar
  spread: varchar
  contract_year: integer
  date: date
  days_to_expiry: integer
  value: double
  pct_full_carry: double
  label: varchar
  near_settle: double
  far_settle: double
  has_no_volume: boolean
  full_carry: double
  storage_cost: double
  interest_rate_pct: double
  interest_source: varchar
closest_years:
  study: varchar
  spread: varchar
  contract_year: integer
  date: date
  rank: integer
  past_year: integer
  past_date: date
  distance: double
  past_value: double
  past_final_value: double
cluster_agreement:
  study: varchar
  method: varchar
  other_study: varchar
  other_method: varchar
  series_count: integer
  adjusted_rand_index: double
cluster_centroids:
  study: varchar
  method: varchar
  cluster: integer
  date: date
  value: double
cluster_elbow:
  study: varchar
  k: integer
  distortion: double
  silhouette: double
  is_chosen: boolean
cluster_history:
  study: varchar
  method: varchar
  series: varchar
  window_start: date
  window_end: date
  cluster: integer
cluster_moves:
  study: varchar
  method: varchar
  series: varchar
  previous_window_end: date
  window_end: date
  from_cluster: integer
  to_cluster: integer
cluster_pairs:
  study: varchar
  method: varchar
  series: varchar
  other_series: varchar
  neighbour_rank: integer
  distance: double
  distance_of_distances: double
  together_share: double
cluster_panels:
  study: varchar
  kind: varchar
  frequency: varchar
  start_date: date
  end_date: date
  period_count: integer
  series_count: integer
  has_all_pairs: boolean
cluster_profiles:
  study: varchar
  method: varchar
  cluster: integer
  description: varchar
  series_count: integer
  typical_series: varchar
  silhouette: double
  confidence: double
  growth: double
clusters:
  study: varchar
  method: varchar
  series: varchar
  cluster: integer
  silhouette: double
  confidence: double
  is_firm: boolean
  is_typical: boolean
  nearest_series: varchar
  growth: double
  leaf_position: integer
contracts:
  commodity: varchar
  month_code: varchar
  contract_year: integer
  label: varchar
  market_year: integer
  first_notice_date: date
  first_delivery_date: date
  last_trade_date: date
  price_unit: varchar
data_issues:
  severity: varchar
  subject: varchar
  message: varchar
decile_curves:
  study: varchar
  spread: varchar
  contract_year: integer
  date: date
  feature: varchar
  feature_value: double
  decile: integer
  probability: double
decile_probabilities:
  study: varchar
  spread: varchar
  contract_year: integer
  date: date
  decile: integer
  lower: double
  upper: double
  probability: double
  seasonal_probability: double
  is_actual: boolean
dendrograms:
  study: varchar
  method: varchar
  step: integer
  left_id: integer
  right_id: integer
  height: double
  series_count: integer
  left_position: double
  right_position: double
  left_height: double
  right_height: double
dependence_curves:
  study: varchar
  spread: varchar
  feature: varchar
  feature_value: double
  share_of_days: double
  prediction: double
  linear_fit: double
dependence_surfaces:
  study: varchar
  spread: varchar
  feature: varchar
  other_feature: varchar
  feature_value: double
  lower: double
  upper: double
  other_feature_value: double
  other_lower: double
  other_upper: double
  prediction: double
  interaction: double
feature_importance:
  study: varchar
  spread: varchar
  method: varchar
  feature: varchar
  importance: double
  std_error: double
  rank: integer
fingerprint:
  study: varchar
  spread: varchar
  effect: varchar
  feature: varchar
  other_feature: varchar
  value: double
forward_curve:
  commodity: varchar
  date: date
  position: integer
  label: varchar
  month_code: varchar
  contract_year: integer
  market_year: integer
  days_to_expiry: integer
  settle: double
  premium_to_front: double
  volume: bigint
  open_interest: bigint
futures_prices:
  commodity: varchar
  month_code: varchar
  contract_year: integer
  date: date
  settle: double
  volume: bigint
  open_interest: bigint
  source_file: varchar
main_features:
  study: varchar
  spread: varchar
  feature: varchar
  mean_rank: double
  rank: integer
  cluster: integer
  is_main: boolean
model_scorecard:
  study: varchar
  spread: varchar
  model: varchar
  contract_year: integer
  period: varchar
  is_expired: boolean
  last_date: date
  days: integer
  loss: double
  seasonal_loss: double
  skill: double
  beats_seasonal: boolean
  coverage_50: double
  coverage_80: double
  median_error: double
  median_bias: double
outlook_contributions:
  study: varchar
  spread: varchar
  contract_year: integer
  date: date
  feature: varchar
  feature_value: double
  contribution: double
  training_min: double
  training_max: double
  is_outside_training: boolean
outlook_forests:
  study: varchar
  spread: varchar
  contract_year: integer
  forest: varchar
  features: varchar[]
  classes: integer[]
  nodes: blob
pca_loadings:
  study: varchar
  feature: varchar
  feature_label: varchar
  component: integer
  loading: double
pca_scores:
  study: varchar
  series: varchar
  component: integer
  score: double
pca_variance:
  study: varchar
  component: integer
  variance_ratio: double
  cumulative_ratio: double
  is_kept: boolean
price_correlations:
  study: varchar
  series: varchar
  other_series: varchar
  correlation: double
prices:
  series: varchar
  date: date
  value: double
  source_file: varchar
report_changes:
  study: varchar
  spread: varchar
  contract_year: integer
  report_date: date
  feature: varchar
  date: date
  prior_report_date: date
  prior_market_year: integer
  market_year: integer
  prior_value: double
  revised_value: double
  value: double
  revision_effect: double
  switch_effect: double
report_day_moves:
  commodity: varchar
  spread: varchar
  contract_year: integer
  report_date: date
  label: varchar
  days_to_expiry: integer
  previous_value: double
  value: double
  move: double
  market_year: integer
  switches_year: boolean
  us_ratio: double
  us_ratio_revision: double
  us_stocks_revision_mmt: double
seasonal_bands:
  commodity: varchar
  spread: varchar
  contract_year: integer
  date: date
  days_to_expiry: integer
  value: double
  years: integer
  percentile: double
  p10: double
  p25: double
  p50: double
  p75: double
  p90: double
series_features:
  study: varchar
  series: varchar
  feature: varchar
  value: double
  feature_label: varchar
  z_score: double
series_paths:
  study: varchar
  series: varchar
  date: date
  value: double
shap_values:
  study: varchar
  spread: varchar
  feature: varchar
  contract_year: integer
  date: date
  feature_value: double
  feature_quantile: double
  shap_value: double
source_files:
  file_id: varchar
  source_file: varchar
  layout: varchar
  price_column: varchar
  row_count: bigint
  first_date: date
  last_date: date
  published_date: date
  options: varchar
  checksum: varchar
  origin: varchar
spread_board:
  study: varchar
  commodity: varchar
  date: date
  spread: varchar
  contract_year: integer
  label: varchar
  days_to_expiry: integer
  first_notice_date: date
  settle_date: date
  report_date: date
  value: double
  change: double
  has_no_volume: boolean
  pct_full_carry: double
  seasonal_percentile: double
  p10: double
  p25: double
  p50: double
  p75: double
  p90: double
  fundamentals_p50: double
  record_years: integer
  record_skill: double
  record_coverage_80: double
  beats_seasonal: boolean
  no_band_reason: varchar
spread_features:
  study: varchar
  spread: varchar
  contract_year: integer
  date: date
  report_date: date
  market_year: integer
  is_proxy_year: boolean
  feature: varchar
  value: double
spread_outlook:
  study: varchar
  spread: varchar
  contract_year: integer
  date: date
  model: varchar
  actual: double
  p10: double
  p25: double
  p50: double
  p75: double
  p90: double
spread_samples:
  study: varchar
  spread: varchar
  contract_year: integer
  date: date
  settle_date: date
  report_date: date
  market_year: integer
  is_proxy_year: boolean
  window_opens_on: date
  is_expired: boolean
  value: double
  front_price: double
  features: struct(feature varchar, "value" double)[]
stock_to_usage:
  report_date: date
  commodity: varchar
  region: varchar
  market_year: integer
  ending_stocks_mmt: double
  total_use_mmt: double
  ratio: double
  source_file: varchar
studies:
  study: varchar
  kind: varchar
  settings: varchar
  is_synthetic: boolean
study_features:
  study: varchar
  feature: varchar
  label: varchar
  kind: varchar
  commodity: varchar
  region: varchar
  bushels_per_tonne: double
  first_report_date: date
  break_date: date
  is_fundamental: boolean
  is_core: boolean
  is_always_kept: boolean
  is_pinned: boolean
track_record:
  study: varchar
  spread: varchar
  model: varchar
  span: varchar
  first_year: integer
  last_year: integer
  years: integer
  skill: double
  skill_low: double
  skill_high: double
  coverage_50: double
  coverage_80: double
  verdict: varchar
weighted_tau:
  study: varchar
  spread: varchar
  method: varchar
  tau: double
