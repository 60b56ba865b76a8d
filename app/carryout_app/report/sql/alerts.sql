select
    spread,
    message
from alerts
where study = $study and date = $as_of
order by spread nulls last, message
