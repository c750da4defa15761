from datetime import UTC, datetime

import pytest

from answersift.formats.thread import Post
from answersift.text.dates import posting_times
from tests.core.threads import ANSWER, thread

MOMENT = datetime(2026, 7, 1, 9, 30, tzinfo=UTC).timestamp()


def times(*dates):
    return posting_times([Post(str(number), text="", created=date) for number, date in enumerate(dates)])


@pytest.mark.parametrize(
    "date",
    [
        "2026-07-01T09:30:00Z",
        "2026-07-01T11:30:00+02:00",
        " 2026-07-01 09:30 ",
        "2026/07/01 09:30",
        "Wed, 01 Jul 2026 09:30:00 GMT",
        "July 1, 2026 at 9:30 AM",
        "1 July 2026 12:30 UTC+3",
        MOMENT,
        MOMENT * 1000,
        str(int(MOMENT)),
    ],
)
def test_spellings_of_one_moment_agree(date):
    assert times(date) == ([MOMENT], [])


@pytest.mark.parametrize("dates", [("01/07/2026 09:30", "13/07/2026"), ("07/01/2026 09:30", "07/13/2026")])
def test_one_clear_date_settles_whether_the_day_comes_first(dates):
    (first, _), warnings = times(*dates)
    assert (first, warnings) == (MOMENT, [])


def test_ambiguous_dates_are_left_out_with_a_warning():
    found, [warning] = times("01/07/2026", "02/07/2026", "2026-07-01T09:30:00Z")
    assert found == [None, None, MOMENT]
    assert "'01/07/2026', may be day-first or month-first" in warning


def test_ambiguous_dates_within_one_day_keep_their_gap():
    (first, second), warnings = times("01/07/2026 09:30", "01/07/2026 10:30")
    assert (second - first, warnings) == (3600, [])


@pytest.mark.parametrize(
    "date", ["yesterday", "10:30", "2026-13-01", "2026-07-01 09:30 +9999", "9" * 99, -5, 1e300, float("nan")]
)
def test_what_is_no_date_is_left_out_with_a_warning(analyzer, date):
    analysis = analyzer.analyze(thread({"text": ANSWER, "created": date}))
    [warning] = analysis.pop("warnings")
    assert "post 'a1'" in warning
    assert analysis == analyzer.analyze(thread(ANSWER))


def test_the_ends_of_the_calendar_are_dates(analyzer):
    dates = ("9999-12-31T23:59:59-23:00", "0001-01-01T00:00:00+14:00")
    analysis = analyzer.analyze(thread(*({"text": ANSWER, "created": date} for date in dates)))
    assert "warnings" not in analysis
