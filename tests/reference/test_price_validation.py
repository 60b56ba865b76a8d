"""The validation stage on the real futures files."""

from datetime import date

from tests.helpers.commands import query_published


def list_rejections(home, series):
    query = f"select date, reason_code from rejected_prices where series = '{series}' order by date"
    return query_published(home, query).rows()


def test_validation_rejects_few_settles_of_each_market(reference_home):
    rows = query_published(
        reference_home,
        """select commodity, count(*) as settle_count,
            (select count(*) from rejected_prices where starts_with(series, commodity || ' '))
        from futures_prices
        where commodity in ('crude_oil', 'cotton', 'sugar', 'live_cattle', 'lean_hogs')
        group by commodity""",
    ).rows()
    assert len(rows) == 5
    assert [row for row in rows if row[2] > 0.001 * row[1]] == []


def test_validation_rejects_negative_cotton_settle(reference_home):
    assert (date(2017, 11, 1), "below_floor") in list_rejections(reference_home, "cotton V2020")


def test_validation_retains_real_large_moves(reference_home):
    for series in ["cotton N2022", "crude_oil G1991", "crude_oil H1991", "wheat K2022"]:
        assert list_rejections(reference_home, series) == []


def test_validation_rejects_wheat_runs_of_spring_2004(reference_home):
    for series, expected_count in [("wheat Z2005", 20), ("wheat N2006", 25)]:
        dates = [
            day for day, code in list_rejections(reference_home, series) if code == "off_curve"
        ]
        assert (dates[0], len(dates)) == (date(2004, 3, 26), expected_count)
