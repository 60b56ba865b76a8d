with studies as (
    select * from {{ ref('stg_panel_studies') }}
),

panels as (
    select
        *,
        {{ get_period_index('start_date', 'frequency') }} as start_period
    from {{ ref('cluster_panels') }}
),

history_ends as (
    select
        panels.study,
        studies.rolling_periods,
        least(
            coalesce(studies.rolling_periods, greatest(panels.period_count // 2, 4)),
            panels.period_count
        ) as min_length,
        min_length + (panels.period_count - min_length) * unnest(range(studies.history_windows))
        // (studies.history_windows - 1) as last_position
    from panels
    inner join studies on panels.study = studies.study
),

trials as (
    select
        study,
        period_count,
        unnest(generate_series(1, if(has_all_pairs, 40, 10))) as trial_number
    from panels
),

windows as (
    select
        study,
        'study' as purpose,
        1 as first_position,
        period_count as last_position
    from panels

    union all

    select distinct
        study,
        'history' as purpose,
        if(rolling_periods is null, 1, last_position - min_length + 1) as first_position,
        last_position
    from history_ends

    union all

    -- Multiples of sqrt(2) and sqrt(3) modulo 1 are equidistributed, and need no random state.
    select
        study,
        'trial' as purpose,
        1 + round(period_count / 10 * (trial_number * sqrt(2) % 1))::integer as first_position,
        period_count
        - round(period_count / 10 * (trial_number * sqrt(3) % 1))::integer as last_position
    from trials
)

select
    windows.study,
    row_number() over (
        partition by windows.study
        order by
            list_position(['study', 'trial', 'history'], windows.purpose),
            windows.last_position,
            windows.first_position
    ) - 1 as window_id,
    windows.purpose,
    windows.first_position,
    windows.last_position,
    list_transform(
        range(
            panels.start_period + windows.first_position - 1,
            panels.start_period + windows.last_position
        ),
        lambda period: {{ get_period_start_date('period', 'panels.frequency') }}
    ) as dates
from windows
inner join panels on windows.study = panels.study
