import pytest

from tests.helpers.browser import open_browser_page, run_report_server
from tests.helpers.report_pages import SPECIAL_CHARACTER_NAMES, find_columns, modify_results

SERIES_COLUMNS = ["series", "other_series", "nearest_series", "typical_series"]
# A failed study, an excluded series, and study `pairs`, which has 14 clusters of one series.
EDGE_CASE_STATEMENTS = """
    update study_features set label = '=<b>x</b>' where kind = 'time';
    insert into studies by name
    select unnest(['broken', 'pairs']) as study, 'features' as kind, '{"exclude": []}' as settings;
    insert into data_issues (severity, issue_code, study, subject, message) values
        ('error', 'panel_too_few_series', 'broken', 'broken', 'Not run: too few series.'),
        ('warning', 'series_excluded_constant', 'minerals', 'fred/FLAT', 'Its price is constant.'),
        ('warning', 'weak_drivers', 'corn', 'corn ZN', 'Weak drivers: planted.');
    insert into cluster_panels
    select * replace ('pairs' as study, 14 as series_count) from cluster_panels
    where study = 'minerals';
    insert into pca_variance
    select * replace ('pairs' as study) from pca_variance where study = 'minerals';
    insert into clusters by name
    select 'pairs' as study, 'kmeans' as method, i as cluster, true as is_firm,
        coalesce(['EUR/USD', 'GBP/USD'][i], 's' || i) as series
    from range(1, 15) as t(i);
    insert into pca_scores by name
    select study, series, unnest([1, 2]) as component, cluster as score from clusters
    where study = 'pairs';
"""


@pytest.fixture(scope="session")
def edge_case_home(demo_home, tmp_path_factory):
    """The demo, with `EDGE_CASE_STATEMENTS`, and HTML, Markdown, formulas and SQL in names."""
    home = tmp_path_factory.mktemp("edge_cases")
    with modify_results(demo_home, home) as connection:
        query = "select distinct series from clusters where study = 'stocks' order by series"
        old_names = connection.sql(query).pl()["series"]
        for old_name, new_name in zip(old_names, SPECIAL_CHARACTER_NAMES, strict=False):
            for table, column in find_columns(connection, SERIES_COLUMNS):
                statement = f"update {table} set {column} = $1 where {column} = $2"
                connection.execute(statement, [new_name, old_name])
        statement = "update series_catalog set unique_label = series where series in $1"
        connection.execute(statement, [SPECIAL_CHARACTER_NAMES])
        for table, column in find_columns(connection, ["study", "other_study"]):
            connection.execute(
                f"update {table} set {column} = '=a''b<i>' where {column} = 'stocks'"
            )
        connection.execute(EDGE_CASE_STATEMENTS)
    return home


@pytest.fixture(scope="package")
def browser_session(edge_case_home):
    # West of Greenwich, a date parsed as midnight UTC would be displayed as the previous day.
    with (
        run_report_server(edge_case_home) as url,
        open_browser_page(base_url=url, timezone_id="America/Chicago") as session,
    ):
        yield session


@pytest.fixture
def page(browser_session):
    """The shared browser tab, 1,024 px wide. A script error or external request fails the test."""
    page, errors = browser_session
    errors.clear()
    page.set_viewport_size({"width": 1024, "height": 900})
    yield page
    assert errors == []
