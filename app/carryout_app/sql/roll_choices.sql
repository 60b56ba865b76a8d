-- Each study's rolls out of a month on its latest day, for the contract nearest to first notice.
-- A null parameter matches every value.
-- Parameters: $1 month code, $2 study, $3 contract_year, $4 as_of.
with rolls as (
    select * from roll_board
    where
        near_month_code = upper($1)
        and study = coalesce($2, study)
        and contract_year = coalesce($3, contract_year)
        and date <= coalesce($4, date)
    qualify roll_by_date > max(date) over (partition by study)
)

select * from rolls  -- noqa: AM04
qualify rank() over (partition by study order by contract_year asc, date desc) = 1
order by study, months
