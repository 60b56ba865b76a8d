-- One row per study: the latest date that has an outlook, and on that date the contract year that
-- is nearest to first notice. A null parameter matches every value.
-- Parameters: $1 spread, $2 study, $3 contract_year, $4 as_of.
select
    samples.study,
    samples.spread,
    samples.contract_year,
    samples.date,
    samples.settle_date,
    samples.report_date,
    samples.market_year,
    samples.is_proxy_year,
    samples.window_opens_on,
    samples.is_expired,
    samples.value,
    samples.front_price,
    study_spreads.commodity,
    quotes.price_unit,
    quotes.label,
    study_spreads.commodity_spread,
    study_spreads.expression,
    samples.monotonic_direction
from spread_samples as samples
semi join outlook_forests using (study, spread, contract_year)
inner join study_spreads using (study, spread)
inner join spread_prices as quotes
    on
        samples.study = quotes.study
        and samples.spread = quotes.spread
        and samples.contract_year = quotes.contract_year
        and samples.settle_date = quotes.date
where
    upper(samples.spread) = upper($1)
    and samples.study = coalesce($2, samples.study)
    and samples.contract_year = coalesce($3, samples.contract_year)
    and samples.date <= coalesce($4, samples.date)
qualify
    row_number() over (
        partition by samples.study
        order by
            samples.date desc,
            coalesce(samples.date >= quotes.first_notice_date, false) asc,
            samples.contract_year asc
    ) = 1
order by samples.study
