"""Hypothesis settings and strategies for the parser and reader tests."""

from hypothesis import settings
from hypothesis import strategies as st

DETERMINISTIC_SETTINGS = settings(derandomize=True, database=None, deadline=None, max_examples=150)

TOKENS = (
    "date Date year month close Settle volume symbol Ticker observation_date ZCZ24 CH5 corn Gold "
    "2024-01-16 2024-01-17 1/2/24 2024 Jan 45307 450 4.5 452'6 0 -1 1e308 NA \" PURANUSDM"
)
CELLS = st.sampled_from(["", "", *TOKENS.split()]) | st.text("0123456789,.-/ 'eMQZC²٣", max_size=9)
COLUMNS = st.lists(CELLS | st.text(max_size=12), min_size=1, max_size=4)
