-- Returns the quoted contracts that contracts lacks. A contract whose year is outside the exchange
-- calendars is valid input and has no dates, so it is ignored.
with calendar_years as (
    select distinct contract_year from {{ ref('stg_contract_dates') }}
)

select distinct
    prices.commodity,
    prices.month_code,
    prices.contract_year
from {{ ref('futures_prices') }} as prices
semi join calendar_years using (contract_year)
anti join {{ ref('contracts') }} using (commodity, month_code, contract_year)
