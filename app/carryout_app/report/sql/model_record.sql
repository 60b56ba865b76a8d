select caveat from track_record_history
where study = $study and spread = $spread and model = $model
    and $market_date between valid_from and valid_to
