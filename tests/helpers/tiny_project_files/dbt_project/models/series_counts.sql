select
    instrument,
    count(*) as row_count
from raw.quotes
group by instrument
