"""Truncated and filtered WASDE CSV files, made of synthetic reports."""

import random
from itertools import product

import pytest

from carryout_ingest.errors import InputError
from tests.helpers.input_files import WASDE_HEADER, read_content

CORN, WHEAT = (f"World {crop} Supply and Use" for crop in ["Corn", "Wheat"])
ALL_TITLES = [
    "Mexico Sugar Supply and Use",
    "Reliability of March Projections",
    "Reliability of United States March Projections",
    "U.S. Cotton Supply and Use",
    CORN,
    WHEAT,
]
YEARS = ["2018/19", "2019/20", "2020/21"]


def make_report(titles, release_date="2021-03-19", years=YEARS):
    return [
        f"1,{release_date[:7]},{title},Output,,Crop,{region},{year},,Annual,12.5,t,{release_date}\n"
        for title, year, region in product(titles, years, ["China", "World"])
    ]


def join_lines(lines):
    return "".join([WASDE_HEADER, "\n", *lines])


@pytest.mark.parametrize(
    ("earlier_lines", "titles"),
    [([], ALL_TITLES), ([], [CORN]), (make_report([CORN, WHEAT], "2021-02-09"), [CORN, WHEAT])],
    ids=["one report", "one table", "two filtered reports"],
)
def test_csv_reader_rejects_cut_at_every_line_end(earlier_lines, titles):
    lines = make_report(titles)
    for line_count in range(1, len(lines)):
        with pytest.raises(InputError, match="truncated"):
            read_content(join_lines(earlier_lines + lines[:line_count]))


def test_csv_reader_rejects_cut_inside_line():
    content = join_lines(make_report(ALL_TITLES))
    random_offsets = random.Random(0).sample(range(400, len(content) - 1), 20)
    for offset in [*random_offsets, *range(len(content) - 20, len(content) - 1)]:
        with pytest.raises(InputError, match="truncated"):
            read_content(content[:offset])


def test_csv_reader_rejects_report_in_page_order_without_closing_row():
    titles = ["World and U.S Supply and Use for Grains", "World and U.S. Supply and Use for Grains"]
    with pytest.raises(InputError, match="March 2021 lacks its last rows"):
        read_content(join_lines(make_report(titles)))


@pytest.mark.parametrize(
    "lines",
    [
        make_report(ALL_TITLES),
        make_report(ALL_TITLES)[::-1],
        make_report([ALL_TITLES[1], CORN]),
        make_report([CORN], years=YEARS[-1:]),
        make_report([CORN])[1::2],
        make_report([ALL_TITLES[1]], years=[""] * 50) + make_report([CORN]),
    ],
    ids=["complete", "reversed", "two tables", "newest year", "one region", "no year at first"],
)
@pytest.mark.parametrize("ending", ["", "\n\nSource: USDA\n"])
def test_csv_reader_reads_filtered_report(lines, ending):
    result, _ = read_content(join_lines(lines).rstrip() + ending)
    assert result.rows.height == len(lines)
