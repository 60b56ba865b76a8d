"""Vendors' headers for each column role, as normalized keys in descending order of priority."""

import re
from collections.abc import Sequence
from functools import lru_cache


def _split_aliases(text: str) -> list[str]:
    return text.split()


DATE = _split_aliases(
    "tradingday tradedate tradingdate businessdate exchangedate date dates observationdate "
    "pricedate asofdate traddt bizdt datetime timestamp time tsevent day datum fecha data dt "
    "ds timeperiod period yearmonth month quarter year"
)
SYMBOL = _split_aliases(
    "contract contractsymbol contractcode symbol ticker series seriesid seriesname instrument "
    "tckrsymb security ric uniqueid name variable asset stock commodity code item id"
)
# The parts of a contract symbol, if each is in a separate column.
ROOT = (
    _split_aliases("root rootsymbol commodity product productcode underlying market sym") + SYMBOL
)
DELIVERY_MONTH = _split_aliases(
    "monthcode contractmonth deliverymonth contractyearmonth contractperiod maturitymonthyear mmy "
    "futuresmonth delivery contract strip month"
)
CONTRACT_YEAR = _split_aliases("contractyear deliveryyear expiryyear year")
EXPIRY = _split_aliases(
    "expiry expirydate expirydt expiration expirationdate expdate exp expires xprydt expirymonth "
    "expirationmonth contractexpiry contractexpiration contractdate lasttradedateorcontractmonth "
    "lasttradedate lasttradingdate lasttradingday ltd maturity maturitydate matdt deliverydate"
)
BOND_FIELDS = _split_aliases("coupon yield ytm")
# A column that tells a ticker's ordinary shares from its block deals and bonds.
SECURITY_CLASS = _split_aliases("series sctysrs seriestype")
SETTLE = _split_aliases(
    "settle settlement settleprice settlementprice pxsettle sett settprice settlepx "
    "settlepr sttlmpric adjstdqt"
)
ADJUSTED_CLOSE = _split_aliases(
    "adjclose adjustedclose closeadj adjusted adjcloseprice adjustedcloseprice"
)
CLOSE = _split_aliases(
    "close closeprice closingprice closing closelast pxlast last lastprice ltp "
    "clspric lastpric latest trdprc1 zuletzt schlusskurs dernier clôture último cierre zamkniecie"
)
VALUE = _split_aliases("price value obsvalue px")
STOCK_PRICE = ADJUSTED_CLOSE + CLOSE + SETTLE + VALUE
FUTURES_PRICE = SETTLE + CLOSE + ADJUSTED_CLOSE + VALUE
VOLUME = _split_aliases("volume vol totalvolume pxvolume tradevolume estvolume ttltradgvol")
OPEN_INTEREST = _split_aliases(
    "openinterest openint oi prevdayopeninterest previousdayopeninterest priordayoi opnintrst"
)
UNUSED_FIELDS = _split_aliases(
    "open high low openprice highprice lowprice pxopen pxhigh pxlow change chg pctchange prevclose "
    "previousclose vwap bid ask dividends stocksplits capitalgains adjopen adjhigh adjlow turnover "
    "opnpric frstpric hghpric lwpric minpric maxpric tradavrgpric prvsclsgpric "
    "eröffn hoch tief ouv plushaut plusbas apertura abertura máximo mínimo máxima mínima"
)
ALL_FIELDS = {*STOCK_PRICE, *VOLUME, *OPEN_INTEREST, *UNUSED_FIELDS}

# Columns that mark a table of options, cash prices or a continuous series.
STRIKE = _split_aliases("strike strikeprice strikepx strikepr strkpric exerciseprice")
PUT_CALL = _split_aliases("putcall callput putorcall callorput optiontype right cp pc cpflag")
LOCATION = _split_aliases("location locationname elevator facility buyer city")
CASH_TERMS = _split_aliases("basis delivery deliveryperiod deliverystart deliveryend")
ROLL_ADJUSTMENT = _split_aliases(
    "adjustment adjustmentfactor rolladjustment backadjustment unadjustedclose"
)
# A column that states the kind of each row's price, such as `call`, `cash` or `settlement`.
PRICE_TYPE = _split_aliases("type pricetype quotetype instrumenttype securitytype kind field")

SETTLE_PATTERN = re.compile("(?i)sett")
# Headers of dates other than the observation date.
SECONDARY_DATE_PATTERN = re.compile(
    "contract|deliver|expir|matur|first|last|settle|release|updated"
)
# Numbering, units in parentheses, Yahoo's tooltips, and punctuation.
IGNORED_TEXT_PATTERN = re.compile(
    r"^\d\. |(?<=.)\(.*\)|(?<=close) (?:adjusted )?close price adjusted.*|[\W_]"
)


@lru_cache(maxsize=100_000)
def normalize_header(header: str) -> str:
    """Return a header's key: `Adj. Close*`, `5. adj_close` and `Adj Close (USD)` are `adjclose`."""
    return IGNORED_TEXT_PATTERN.sub("", header.lower())


def find_matching_columns(header_keys: Sequence[str], aliases: list[str]) -> list[int]:
    """Return the first index in `header_keys` of each alias that occurs, in order of priority."""
    return [header_keys.index(alias) for alias in aliases if alias in header_keys]


def find_best_column(header_keys: Sequence[str], aliases: list[str]) -> int | None:
    """Return the index in `header_keys` of the alias with the highest priority, or None."""
    return next(iter(find_matching_columns(header_keys, aliases)), None)
