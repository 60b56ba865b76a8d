with rejected_prices as (
    select * from {{ ref('rejected_prices') }}
),

probable_splits as (
    select * from {{ ref('int_probable_splits') }}
),

overrides as (
    select * from {{ ref('int_price_overrides') }}
),

splits as (
    select * from {{ ref('stg_splits') }}
),

sources as (
    select * from {{ ref('int_quote_sources_ranked') }}
),

-- The observed ratio includes that day's return, so the nearest round ratio is suggested.
suggested_splits as (
    select
        *,
        greatest(ratio, 1 / ratio) as factor,
        list_sort(list_transform(
            [1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 10, 15, 20, 25, 50, 100, 1000],
            lambda candidate: [abs(ln(candidate / factor)), candidate]
        ))[1][2] ** sign(ratio - 1) as suggested_ratio
    from probable_splits
),

issues as (
    select
        'prices_rejected' as issue_code,
        series as subject,
        format(
            '{} rejected as {} ({}). To confirm or correct a price, add it to price_overrides in '
            || 'studies.yml: {{ '{{' }}series: {}, date: {}, value: {}{{ '}}' }}',
            if(
                count(*) = 1,
                format('The price of {} is', min(date)),
                format('{} prices from {} to {} are', count(*), min(date), max(date))
            ),
            reason_code,
            array_to_string(
                list(source_file || coalesce(' row ' || source_row, '') order by date)[:3], ', '
            ) || if(count(*) > 3, ', ...', ''),
            to_json(series), min(date), arg_min(value, date)
        ) || if(
            reason_code = 'below_floor',
            '. If the market has negative prices, lower its price_floor under commodities.',
            ''
        ) as message
    from rejected_prices
    group by series, reason_code

    union all
    select
        'probable_split' as issue_code,
        series as subject,
        format(
            'The price {} by a factor of {:.3g} on {}, as in a split, so studies that span that '
            || 'date exclude the series. To adjust it, add to splits in studies.yml: '
            || '{{ '{{' }}series: {}, date: {}, ratio: {:.6g}{{ '}}' }}. '
            || 'Ratio 1 confirms a real move.',
            if(ratio > 1, 'falls', 'rises'), factor, date, to_json(series), date,
            suggested_ratio
        ) as message
    from suggested_splits

    union all
    select
        'price_override_unmatched' as issue_code,
        series as subject,
        format(
            'price_overrides names {} on {}, but no ingested series or contract has that name.',
            series, date
        ) as message
    from overrides
    where instrument_id is null

    union all
    select distinct
        'split_unmatched' as issue_code,
        splits.series as subject,
        format('splits names {}, but no ingested series has that name.', splits.series) as message
    from splits
    anti join sources on splits.series = sources.instrument and sources.commodity is null
)

select
    'warning' as severity,
    issue_code,
    null::varchar as study,
    subject,
    message
from issues
