{% set max_revision_ratio = 2 %}

with requested_series as (
    select series from {{ ref('int_study_series') }}
    union
    select unnest(short_rates) as series from {{ ref('stg_spread_settings') }}
),

selected_quotes as (
    select * from {{ ref('int_quotes') }}
),

staged_quotes as (
    select * from {{ ref('stg_quotes') }}
),

files as (
    select * from {{ ref('stg_files') }}
),

rejected_prices as (
    select * from {{ ref('rejected_prices') }}
),

prices as (
    select * from {{ ref('prices') }}
    where series in (select requested_series.series from requested_series)
),

-- A row per date and publisher's copy. Another file is the user's own, and has no history.
copies as (
    select
        prices.series,
        prices.date,
        prices.value as accepted_value,
        selected_quotes.split_factor,
        staged_quotes.value as reported_value,
        staged_quotes.vintages,
        files.file_id,
        coalesce(files.published_date, files.ingested_date) as copy_date,
        dense_rank() over (
            partition by prices.series order by copy_date, files.last_date, files.registry_index
        ) as copy_index,
        selected_quotes.is_confirmed
        or not bool_or(files.source_file = prices.source_file)
            over (partition by prices.series, prices.date) as is_corrected,
        min(prices.value) over (partition by prices.series) > 0 as is_positive_series
    from prices
    inner join selected_quotes
        on prices.series = selected_quotes.instrument and prices.date = selected_quotes.date
    inner join staged_quotes
        on prices.series = staged_quotes.instrument and prices.date = staged_quotes.date
    inner join files on staged_quotes.file_id = files.file_id
    where files.layout in ('FRED', 'ALFRED', 'Pink Sheet', 'IMF', 'WDI')
),

-- Validation sees only the best-ranked copy, so this removes the errors that a later copy fixed.
-- Dividing by the copy's median ratio retains a copy whose index has another base.
valid_copies as (
    select
        *,
        reported_value / split_factor / nullif(accepted_value, 0) as revision_ratio,
        copy_index = min(copy_index) over (partition by series, date) as is_first_copy
    from copies
    qualify
        vintages is not null
        or is_corrected
        or not is_positive_series
        or revision_ratio / median(revision_ratio) over (partition by series, file_id)
        between 1 / {{ max_revision_ratio }} and {{ max_revision_ratio }}
),

published_values as (
    select
        *,
        unnest(coalesce(vintages, [{ 'vintage_date': copy_date, 'value': reported_value }]))
            as vintage
    from valid_copies
),

valid_values as (
    select
        published.series,
        published.date,
        if(
            published.is_corrected,
            published.accepted_value,
            published.vintage['value'] / published.split_factor
        ) as value,
        published.vintage['vintage_date'] as known_date,
        published.copy_index,
        published.is_first_copy,
        published.vintages is not null as has_release_date
    from published_values as published
    anti join rejected_prices
        on published.series = rejected_prices.series
            and published.date = rejected_prices.date
            and published.vintage['value'] = rejected_prices.value
    where published.vintage['value'] is not null
),

history as (
    select
        series,
        date,
        value,
        known_date,
        row_number() over by_known_date as vintage_index,
        case
            when vintage_index > 1 then 'revision'
            when has_release_date then 'release'
            when not is_first_copy then 'revision'
            when copy_index > 1 then 'update'
            else 'initial'
        end as kind
    from valid_values
    window by_known_date as (partition by series, date order by known_date, copy_index)
    qualify value is distinct from lag(value) over by_known_date
)

select
    series,
    date,
    value,
    known_date,
    vintage_index,
    kind
from history
union all
select
    prices.series,
    prices.date,
    prices.value,
    null as known_date,
    1 as vintage_index,
    'initial' as kind
from prices
anti join history using (series, date)
