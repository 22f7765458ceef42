"""What a cell means, however Excel or a person spelled it. Where it could mean two things, it is refused."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from approvals.base.refusals import Refusal

Meaning = TypeVar("Meaning")

MINGUO_OFFSET = 1911
YEARS = range(1900, 2101)
# Excel keeps 15 digits of a number, and turns the rest into zeros.
LARGEST_EXACT_NUMBER = 10**15
_YEAR_FIRST = re.compile(r"(民國|民国)? ?(\d{2,4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?日?")
_UNSEPARATED = re.compile(r"()(\d{3,4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})")
_CLOCK = re.compile(r"[ T] ?(上午|下午)? ?(\d\d?):(\d\d)(?::\d\d(?:\.\d+)?)? ?(AM|PM)?$", re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))


def text(cell: object) -> str:
    if cell is None:
        return ""
    written = f"{cell:.15g}" if isinstance(cell, float) else str(cell)
    written = unicodedata.normalize("NFC", written.translate(_INVISIBLE)).strip()
    # Undoes what our own CSV files do to keep such text from being run as a formula.
    return written[1:].replace("\\|", "|") if re.match("'[=+@|%-]", written) else written


def plain(cell: object) -> str:
    """With full-width letters, digits and spaces as ordinary ones."""
    return " ".join(unicodedata.normalize("NFKC", text(cell)).split())


def keyword(cell: object) -> str:
    """For comparing headers and choices, whatever their case, spacing and punctuation."""
    return re.sub(r"[\W_]", "", plain(cell).casefold())


def words(most: int) -> Callable[[object], str]:
    def read(cell: object) -> str:
        written = re.sub(r"\s*[\t\r\n]\s*|\xa0", " ", text(cell))
        if len(written) > most:
            raise Refusal(_("It is longer than %(most)s characters. Shorten it.") % {"most": most})
        if any(unicodedata.category(character) == "Cc" for character in written):
            raise Refusal(_("It holds a control character. Type it again."))
        return written

    return read


def choice(meanings: Mapping[str, Meaning], offered: str) -> Callable[[object], Meaning]:
    by_keyword = {keyword(word): meaning for word, meaning in meanings.items()}

    def read(cell: object) -> Meaning:
        if keyword(cell) not in by_keyword:
            raise _refusal(_("“%(value)s” is not known. Write one of: %(offered)s."), cell, offered=offered)
        return by_keyword[keyword(cell)]

    return read


def employee_id(cell: object) -> str:
    written = re.sub(r'^="(.*)"$|^(\d+)\.0+$', r"\1\2", plain(cell))
    is_rounded = isinstance(cell, int | float) and cell >= LARGEST_EXACT_NUMBER
    if is_rounded or isinstance(cell, date) or re.fullmatch(r"[\d.,]+E\+\d+", written, re.IGNORECASE):
        raise _refusal(_("Excel has turned this id into “%(value)s”. Format the column as text and retype it."), cell)
    if not re.fullmatch(r"[A-Za-z0-9][-\w]{0,29}", written, re.ASCII):
        raise _refusal(_("“%(value)s” is not an id. Use up to 30 letters, digits, hyphens and underscores."), cell)
    return written


def email(cell: object) -> str:
    written = words(150)(plain(cell))
    try:
        validate_email(written)
    except ValidationError as error:
        raise _refusal(_("“%(value)s” is not a mail address. Write it like mei@example.com."), cell) from error
    return written


def hours(cell: object) -> Decimal:
    # Three digits after a mark could be thousands.
    if not re.fullmatch(r"[-+]?(\d{1,4}([.,]\d\d?)?|\.\d\d?)", written := plain(cell).replace("−", "-")):
        raise _refusal(_("“%(value)s” is not a number of hours. Write it like 56 or 7.5, to two decimals."), cell)
    return Decimal(written.replace(",", "."))


def day(cell: object) -> date:
    found = moment(cell)
    return found.date() if isinstance(found, datetime) else found


def moment(cell: object) -> date | datetime:
    """A day, or a time on it. Midnight is the day itself, since that is how Excel stores a date."""
    written, at = plain(cell), time()
    if re.fullmatch(r"\d{5}(\.\d+)?", written):
        raise _refusal(_("“%(value)s” is Excel's number for a date. Format the column as dates."), cell)
    try:
        if clock := _CLOCK.search(written):
            written, at = written[: clock.start()].strip(), _time(clock)
        found = _date(written)
    except ValueError:
        found = None
    if found is None or found.year not in YEARS:
        raise _refusal(_("“%(value)s” is not a date. Write year, month and day, like 2023-03-01."), cell)
    return datetime.combine(found, at) if at != time() else found


def _time(clock: re.Match[str]) -> time:
    hour, half = int(clock[2]), (clock[1] or clock[4] or "").upper()
    if half:
        hour = hour % 12 + (12 if half in ("下午", "PM") else 0)
    return time(hour, int(clock[3]))


def _date(written: str) -> date | None:
    ambiguous = _("“%(value)s” can be read as more than one date. Write the whole year first, like 2023-03-01.")
    if found := _YEAR_FIRST.fullmatch(written) or _UNSEPARATED.fullmatch(written):
        era, year, month, day_of_month = found.groups()
        if len(year) == 2 and not era:
            raise _refusal(ambiguous, written)
        return date(int(year) + (MINGUO_OFFSET if len(year) < 4 else 0), int(month), int(day_of_month))
    if found := _YEAR_LAST.fullmatch(written):
        first, second, full_year = map(int, found.groups())
        if first != second and max(first, second) <= 12:
            raise _refusal(ambiguous, written)
        return date(full_year, min(first, second), max(first, second))
    for layout in ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"):
        with suppress(ValueError):
            return datetime.strptime(re.sub("[-,. ]+", " ", written), layout).date()  # noqa: DTZ007
    return None


def _refusal(message: str, cell: object, **more: str) -> Refusal:
    return Refusal(message % {"value": plain(cell)[:60], **more})
