"""The values of a table's cells, as spreadsheets write them. A cell that cannot be read raises ValueError."""

import re
import unicodedata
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
_ACCOUNTANTS_MINUS = re.compile(r"^\((.+)\)$|^(.+)-$")
_NUMBER = re.compile(
    r"(?P<whole>[+-]?(?:[1-9]\d{0,2}(?P<group>[.,])\d{3}(?:(?P=group)\d{3})*|\d+))"
    r"(?:(?!(?P=group))[.,](?P<fraction>\d+))?(?P<exponent>e[+-]?0?\d)?",
    re.IGNORECASE,
)
_WHOLE_NUMBER = re.compile(r"(\d+)(?:[.,]00?)?")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,15})?E\+(\d{1,3})")
# From twelve digits on, Excel saves only the first few.
_ROUNDED_FROM_EXPONENT = 11
# Days since the epoch below: five digits cover 1927 to 2173.
_DAY_NUMBER = re.compile(r"\d{5}(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)


def is_unknown(cell: str) -> bool:
    return cell.lower() in _UNKNOWN


def plain_digits(cell: str) -> str:
    """12 for 12.0, 1.2E+01 and １２, as a spreadsheet may save a name that it takes for a number."""
    if (number := _SCIENTIFIC.fullmatch(cell)) and int(number[1]) < _ROUNDED_FROM_EXPONENT:
        return f"{float(cell.replace(',', '.')):.0f}"
    return unicodedata.normalize("NFKC", whole[1]) if (whole := _WHOLE_NUMBER.fullmatch(cell)) else cell


def identifier(cell: str) -> str:
    if _SCIENTIFIC.fullmatch(name := plain_digits(cell)):
        raise ValueError("was rounded by the spreadsheet. Format that column as text, and export it again")
    return name


def boolean(cell: str) -> bool:
    word = plain_digits(cell).lower()
    if word not in _YES | _NO:
        raise ValueError("is neither true nor false")
    return word in _YES


def count(cell: str, decimal_mark: str) -> float:
    """Votes and posts are whole numbers, so 1,234 and 1.234 are both over a thousand."""
    digits = _SPACES_IN_NUMBER.sub("", unicodedata.normalize("NFKC", cell)).replace("−", "-")
    digits = _ACCOUNTANTS_MINUS.sub(r"-\1\2", digits)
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
