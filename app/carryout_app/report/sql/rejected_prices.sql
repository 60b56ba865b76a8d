select
    series as name,
    series_catalog.label,
    rejected.date,
    rejected.value as rejected_value,
    rejected.expected_value,
    rejected.reason_code,
    rejected.source_file,
    rejected.source_row,
    coalesce(series_catalog.series, split_part(series, ' ', 1)) as _input
from rejected_prices as rejected
left join series_catalog using (series)
order by rejected.date desc, series asc
