-- Spreads with a band on the as-of date come first, in order of expiry.
with drivers as (
    select distinct
        study,
        spread
    from main_features
)

select
    spread,
    coalesce(any_value(board.expression), regexp_replace(any_value(board.label), '\d', '', 'g'))
        as months,
    any_value(board.expression) as expression,
    any_value(board.price_unit) as price_unit,
    coalesce(any_value(study_spreads.commodity_spread), spread) as commodity_spread,
    count(board.p50) > 0 as has_band,
    count(study_spreads.commodity) > 0 as has_risk,
    count(drivers.study) > 0 as has_drivers
from spread_board as board
left join study_spreads using (study, spread)
left join drivers using (study, spread)
where board.commodity = $commodity and study is not distinct from $study
    and (study is not null or board.date between $as_of - 730 and $as_of)
group by spread
order by
    count(board.p50) = 0,
    min(board.days_to_expiry) filter (board.date = $as_of and board.p50 is not null) nulls last,
    min(board.days_to_expiry) filter (board.date = $as_of) nulls last,
    spread
