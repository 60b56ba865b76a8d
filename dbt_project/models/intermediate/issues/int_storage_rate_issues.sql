with rates as (
    select * from {{ ref('int_storage_rates') }}
),

observation_windows as (
    select * from {{ ref('stg_observation_windows') }}
),

running_means as (
    select * from {{ ref('storage_rate_windows') }}
),

prices as (
    select * from {{ ref('futures_prices') }}
),

gaps as (
    select
        commodity,
        start_date,
        lead(announcement_date) over (partition by commodity order by start_date)
            as next_announcement_date
    from rates
    qualify rate_per_day is null
),

rate_periods as (
    select
        *,
        lead(effective_date) over (partition by commodity order by effective_date) - 1
            as rate_end_date
    from observation_windows
),

final_means as (
    select * from running_means
    qualify date = max(date) over (partition by commodity, spread, contract_year)
),

unrecorded_windows as (
    select
        rate_periods.*,
        gaps.next_announcement_date
    from gaps
    inner join rate_periods
        on gaps.commodity = rate_periods.commodity and gaps.start_date = rate_periods.effective_date
    where exists (
            select 1 from prices
            where
                prices.commodity = gaps.commodity
                and prices.date between rate_periods.window_end_date
                and coalesce(gaps.next_announcement_date, date '9999-12-31')
        )
)

select
    if(windows.next_announcement_date is null, 'warning', 'info') as severity,
    'unknown_storage_rate' as issue_code,
    null::varchar as study,
    format('{} {} {}', windows.commodity, windows.spread, windows.contract_year) as subject,
    concat(
        format(
            'The storage rate window closed on {} and its result is not recorded, so percent of '
            || 'full carry is NULL after {}', windows.window_end_date, windows.notice_date
        ),
        ', up to ' || windows.next_announcement_date,
        '. ',
        format(
            'Its mean over {} of {} days was {:.2f}%. ', final_means.observed_day_count,
            final_means.window_day_count, final_means.mean_pct_full_carry
        ),
        format(
            'Check the rate and the date in the exchange''s notice, and add this line to '
            || 'commodities.{}.storage_rates in studies.yml: '
            || '- {{ "{{" }}announced_on: {}, starts_on: {}, ends_on: {}, '
            || 'rate_per_day: {}{{ "}}" }}',
            windows.commodity, windows.notice_date, windows.effective_date, windows.rate_end_date,
            coalesce(final_means.implied_rate_per_day::varchar, 'RATE')
        )
    ) as message
from unrecorded_windows as windows
left join final_means using (commodity, spread, contract_year)
