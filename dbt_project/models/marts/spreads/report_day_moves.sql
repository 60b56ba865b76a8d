{% set max_gap_days = 5 %}

with reports as (
    select * from {{ ref('int_wasde_report_dates') }}
),

required_days as (
    select
        commodity,
        report_date - unnest(range({{ max_gap_days }} + 1))::integer as date
    from reports
),

spreads as (
    select
        prices.*,
        lag(date) over by_date as previous_date,
        lag(prices.value) over by_date as previous_value
    from {{ ref('int_spread_prices') }} as prices
    semi join required_days using (commodity, date)
    window by_date as (partition by commodity, spread, contract_year order by date)
),

contracts as (
    select * from {{ ref('int_spread_contracts') }}
),

us_ratios as (
    select * from {{ ref('stock_to_usage') }}
    where region = 'United States'
),

-- revised_year is the spread's marketing year before the report, so that May's first estimate of
-- a new crop does not count as a revision.
moves as (
    select
        spreads.*,
        contracts.label,
        reports.wasde_commodity,
        reports.prior_report_date,
        {{ effective_market_year(
            'contracts.market_year',
            'coalesce(reports.prior_newest_market_year, reports.newest_market_year)'
        ) }} as revised_year,
        {{ effective_market_year('contracts.market_year', 'reports.newest_market_year') }}
        > revised_year as switches_year
    from spreads
    inner join reports
        on spreads.commodity = reports.commodity and spreads.date = reports.report_date
    inner join contracts
        on
            spreads.commodity = contracts.commodity
            and spreads.spread = contracts.spread
            and spreads.contract_year = contracts.contract_year
    where spreads.date - spreads.previous_date <= {{ max_gap_days }}
)

select
    moves.commodity,
    moves.spread,
    moves.contract_year,
    moves.date as report_date,
    moves.label,
    moves.days_to_expiry,
    moves.previous_value,
    moves.value,
    round(moves.value - moves.previous_value, 8) as move,
    moves.revised_year as market_year,
    moves.switches_year,
    us_ratios.ratio as us_ratio,
    -- If the prior report omits the row, the revision spans several reports and is left null.
    if(us_ratios.prior_report_date = moves.prior_report_date, us_ratios.ratio_revision, null)
        as us_ratio_revision,
    if(
        us_ratios.prior_report_date = moves.prior_report_date,
        us_ratios.ending_stocks_revision_mmt,
        null
    ) as us_stocks_revision_mmt
from moves
left join us_ratios
    on
        moves.wasde_commodity = us_ratios.commodity
        and moves.date = us_ratios.report_date
        and moves.revised_year = us_ratios.market_year
order by moves.commodity, moves.spread, moves.contract_year, moves.date
