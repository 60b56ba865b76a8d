with alerted as (
    select distinct
        study,
        date,
        spread,
        contract_year,
        true as has_alert
    from alerts
),

quotes as (
    select
        spread_board.*,
        alerted.has_alert
    from spread_board
    left join alerted using (study, date, spread, contract_year)
)

select
    label || if(price_unit = $price_unit, '', ' (' || price_unit || ')') as pair,
    spread,
    days_to_expiry,
    value,
    change,
    pct_full_carry,
    seasonal_percentile,
    seasonal_percentile_of_carry,
    p10,
    p25,
    p50,
    p75,
    p90,
    band_position || if(has_no_volume, ', a leg untraded', '') as band_position,
    record_skill as skill,
    record_coverage_80 as coverage_80,
    record_years as years,
    coalesce(verdict, 'untested') as verdict,
    no_band_reason || if(has_no_volume, '; a leg untraded', '') as no_band_reason,
    settle_date,
    report_date,
    $report_date::date as last_report_date,
    contract_year as _contract_year,
    expression as _expression,
    is_outside_training as _is_outside,
    band_position != 'inside' or has_alert as _is_marked
from quotes
where commodity = $commodity and study is not distinct from $study and date = $as_of
order by days_to_expiry, far_delivery_date, spread
