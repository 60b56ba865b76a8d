"""The demo: ingesting the synthetic sample, and printing the findings and planted effects."""

import shutil

from carryout_app.cli.output import print_table
from carryout_ingest.options import ReadOptions
from carryout_ingest.pipeline import ingest_files
from carryout_ingest.synthetic import stocks
from carryout_ingest.synthetic.sample import STUDIES_FILE, write_sample
from carryout_workspace.database import connect_published
from carryout_workspace.workspace import Workspace

DRIVERS_QUERY = """
    select
        spread,
        any_value(label) as "top driver",
        string_agg(method, ', ' order by method) as "ranked first by"
    from feature_importance
    inner join (select distinct study, feature, label from study_features) using (study, feature)
    where rank = 1 and method != 'pca'
    group by spread, feature
    order by spread, count(*) desc, feature"""
OUTLOOK_QUERY = """
    select
        label as spread,
        date,
        format('{:.2f}', value) as cents,
        format('{:.0f}%', pct_full_carry) as "of full carry",
        format('{:.2f}', p50) as "model median",
        format('{:.2f} to {:.2f}', p10, p90) as "80% band",
        format('{:+.0f}%', 100 * record_skill) as "skill over seasonal"
    from spread_board
    where p50 is not null
    qualify date = max(date) over ()
    order by days_to_expiry"""
RISK_QUERY = """
    select
        label as spread,
        format('{:.2f}', value) as cents,
        format('{:.2f} to {:.2f}', p10, p90) as "80% range",
        format('{:.0f}', long_loss) as "long loses, $",
        format('{:.0f}', short_loss) as "short loses, $"
    from spread_risk
    where horizon = '1m'
    qualify date = max(date) over ()
    order by contract_year, spread"""
ROLL_QUERY = """
    select
        label as roll,
        format('{:.2f}', carry_per_month) as "cents a month",
        format('{:.2f}', net_per_month) as "net of costs",
        format('{:.0f}%', 100 * probability_of_wider_carry) as "wider by first notice"
    from roll_board
    qualify rank() over (order by date desc, roll_by_date) = 1
    order by months"""
SCENARIOS_QUERY = """
    select scenario, spread, contract_year as year, format('{:.2f}', p50) as "model median"
    from scenario_board
    order by all"""
ALERTS_QUERY = "select message from alerts order by all"
CLUSTERS_QUERY = """
    select cluster, string_agg(split_part(series, '/', -1), '; ' order by series) as series
    from clusters
    where method = '{}'
    group by study, cluster
    order by study, cluster"""
QUERIES_BY_TITLE = {
    "What drives the corn spreads? Planted: US corn stocks/use.": DRIVERS_QUERY,
    "Where should they trade?": OUTLOOK_QUERY,
    "How far can they move in a month, and what does a contract lose one time in 20?": RISK_QUERY,
    "Does it pay to roll the nearest hedge?": ROLL_QUERY,
    "What would another balance sheet do?": SCENARIOS_QUERY,
    "What changed on the last day? Planted: a fall of 7 cents.": ALERTS_QUERY,
    "Which minerals behave alike? Planted: three families.": CLUSTERS_QUERY.format("kmeans"),
    "Which stocks grew alike? Planted: three growth rates.": CLUSTERS_QUERY.format("amplitude"),
}


def ingest_sample(workspace: Workspace) -> None:
    """Write and ingest the synthetic files. Copy their studies.yml unless one exists."""
    sample = write_sample(workspace.home / "sample")
    ingest_files(workspace, [sample.wasde, sample.futures, sample.minerals])
    ingest_files(workspace, [sample.stocks], ReadOptions(group=stocks.GROUP))
    if not workspace.settings_file.exists():
        shutil.copyfile(STUDIES_FILE, workspace.settings_file)


def print_findings(workspace: Workspace) -> None:
    """Print one table per query of QUERIES_BY_TITLE, from the published results."""
    with connect_published(workspace) as connection:
        for title, query in QUERIES_BY_TITLE.items():
            print(f"\n{title} (synthetic data)\n")
            relation = connection.sql(query)
            print_table(relation.columns, relation.fetchall())
