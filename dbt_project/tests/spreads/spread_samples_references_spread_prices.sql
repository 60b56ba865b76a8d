-- Returns the samples that have no row in spread_prices with the same prices on settle_date.
select
    samples.study,
    samples.spread,
    samples.contract_year,
    samples.date
from {{ ref('spread_samples') }} as samples
left join {{ ref('spread_prices') }} as spreads
    on
        samples.study = spreads.study
        and samples.spread = spreads.spread
        and samples.contract_year = spreads.contract_year
        and samples.settle_date = spreads.date
where
    spreads.date is null
    or samples.front_price is distinct from spreads.front_price
    or samples.value != spreads.value
