"""Finds dates as sites print them. `answersift.text.dates` works out which day each one means."""

import re

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_YEAR = r"(?:(?:19|20)\d\d|['’]\d\d)"
_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?(?: ?(?:z|utc|gmt))?"
_AT_TIME = rf"(?:,? (?:at |[|@·-] )?|t){_TIME}"
_DAY_AND_MONTH_IN_DIGITS = r"\d{1,2}[-/.]\d{1,2}[-/.](?:(?:19|20)\d\d|\d\d(?=,? \d{1,2}:))"
_UNIT = r"(?:(?:second|sec|minute|min|hour|hr|day|week|wk|month|mo|year|yr)s?\.?|[smhdwy])"

AGE = (
    rf"(?:(?:about |over |almost )?(?:\d{{1,4}} ?|an? ){_UNIT}(?:, \d{{1,2}} {_UNIT})? ago"
    r"|just now|yesterday|last (?:week|month|year))"
)
DATE = (
    rf"(?:(?:{_WEEKDAY},? )?"
    rf"(?:{_MONTH} {_DAY}(?:,? {_YEAR})?|{_DAY}[ -]{_MONTH}(?:[, -]{{1,2}}{_YEAR})?|{_MONTH} {_YEAR}"
    rf"|(?:19|20)\d\d[-/]\d\d?[-/]\d\d?|{_DAY_AND_MONTH_IN_DIGITS})(?:{_AT_TIME})?"
    rf"|(?:today|yesterday|{_WEEKDAY}){_AT_TIME}|{AGE})"
)

_HAS_YEAR = re.compile(rf"{_YEAR}|{_DAY_AND_MONTH_IN_DIGITS}")


def dated(text: str | None) -> str | None:
    """A match of DATE without a site's ornaments, or None where it depends on when it was copied."""
    if not text or not _HAS_YEAR.search(text) or text.lower().endswith("ago"):
        return None
    return re.sub(r"['’](?=\d\d)", "20", re.sub(r" [|@·-] ", " ", text))
