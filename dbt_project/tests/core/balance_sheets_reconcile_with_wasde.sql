-- Returns the reports whose row count in balance_sheets differs from their count of US values.
with expected_counts as (
    select
        report_date,
        count(*) as expected_count
    from {{ ref('int_wasde') }}
    where scope = 'us' and value is not null
    group by report_date
),

actual_counts as (
    select
        report_date,
        count(*) as actual_count
    from {{ ref('balance_sheets') }}
    group by report_date
)

select
    report_date,
    expected_counts.expected_count,
    actual_counts.actual_count
from expected_counts
full join actual_counts using (report_date)
where expected_counts.expected_count is distinct from actual_counts.actual_count
