select max(date) as as_of from spread_samples
where study = $study and spread = $spread and is_expired
