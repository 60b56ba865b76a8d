with contracts as (
    select contracts.* from {{ ref('int_risk_contracts') }} as contracts
    semi join {{ ref('study_spreads') }} as study_spreads
        on
            contracts.commodity = study_spreads.commodity
            and contracts.spread = study_spreads.commodity_spread
),

settles as (
    select
        commodity,
        spread,
        contract_year,
        prices.date,
        contracts.final_date,
        hash(spread, contract_year, prices.date, prices.value) as checksum
    from {{ ref('int_spread_prices') }} as prices
    inner join contracts using (commodity, spread, contract_year)
)

-- The longest fixed horizon, 60 trading days, is shorter than 120 calendar days.
select
    commodity,
    date - 120 as date,
    bit_xor(checksum) as checksum
from settles
group by commodity, date

union all
select
    commodity,
    min(date) as date,
    bit_xor(checksum) filter (date = final_date) as checksum
from settles
group by commodity, spread, contract_year
