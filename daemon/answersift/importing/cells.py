"""The values of a table's cells, as spreadsheets write them. A cell that cannot be read raises ValueError."""

import re
from datetime import datetime, timedelta

_UNKNOWN = {"", "-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "nat", "<na>", "none", "null", "\\n"}
# A spreadsheet saves TRUE and FALSE in its own language.
_YES = {
    "1",
    "true",
    "t",
    "yes",
    "y",
    "x",
    "✓",
    "✔",
    "wahr",
    "vrai",
    "verdadero",
    "verdadeiro",
    "vero",
    "waar",
}
_NO = {"0", "false", "f", "no", "n", "falsch", "faux", "falso", "onwaar"}
_SPACES_IN_NUMBER = re.compile(r"[\s'’]")
_NUMBER = re.compile(
    r"(?P<whole>[+-]?(?:[1-9]\d{0,2}(?P<group>[.,])\d{3}(?:(?P=group)\d{3})*|\d+))"
    r"(?:(?!(?P=group))[.,](?P<fraction>\d+))?(?P<exponent>e[+-]?\d)?",
    re.IGNORECASE,
)
_WHOLE_WITH_DECIMALS = re.compile(r"(\d+)[.,]00?")
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?E\+\d+")
# Days since the epoch below: five digits cover 1927 to 2173.
_DAY_NUMBER = re.compile(r"\d{5}(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)


def is_unknown(cell: str) -> bool:
    return cell.lower() in _UNKNOWN


def without_decimals(cell: str) -> str:
    """A column of numbers with gaps in it is often saved with decimals: 12.0."""
    return whole[1] if (whole := _WHOLE_WITH_DECIMALS.fullmatch(cell)) else cell


def identifier(cell: str) -> str:
    if _ROUNDED_ID.fullmatch(cell):
        raise ValueError("was rounded by the spreadsheet. Format that column as text, and export it again")
    return without_decimals(cell)


def boolean(cell: str) -> bool:
    word = without_decimals(cell).lower()
    if word not in _YES | _NO:
        raise ValueError("is neither true nor false")
    return word in _YES


def count(cell: str, decimal_mark: str) -> float:
    """Votes and posts are whole numbers, so 1,234 and 1.234 are both over a thousand."""
    digits = _SPACES_IN_NUMBER.sub("", cell).replace("−", "-")
    if digits.startswith("(") and digits.endswith(")"):
        digits = f"-{digits[1:-1]}"
    if not (number := _NUMBER.fullmatch(digits)):
        raise ValueError("is not a number")
    if re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}[{decimal_mark}]000", digits):
        raise ValueError("may have decimals or thousands")
    whole = re.sub("[.,]", "", number["whole"])
    return float(f"{whole}.{number['fraction'] or 0}{number['exponent'] or ''}")


def date(cell: str) -> str:
    """Only a spreadsheet's day number is converted. The analysis reads every other spelling."""
    if not _DAY_NUMBER.fullmatch(cell):
        return cell
    seconds = round(float(cell.replace(",", ".")) * 86_400)
    return (_SPREADSHEET_EPOCH + timedelta(seconds=seconds)).isoformat()
