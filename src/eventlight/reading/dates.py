"""Dates as people type them, to ISO 8601."""

from datetime import datetime

from dateutil import parser

from eventlight.errors import EventlightError

__all__: list[str] = []


def iso_date(written: str) -> str:
    """An ISO date or timestamp as it is, and any other spelling as YYYY-MM-DD where it has one meaning."""
    written = written.strip()
    try:
        if datetime.fromisoformat(written).date().isoformat() == written[:10]:
            return written
    except ValueError:
        pass
    year_first = written[:4].isdigit()
    try:
        # Two parses that differ in every guess agree only when nothing had to be guessed.
        first = parser.parse(written, default=datetime(2000, 1, 1), ignoretz=True)
        second = parser.parse(written, default=datetime(2004, 3, 2), ignoretz=True, dayfirst=not year_first)
    except (ValueError, OverflowError):
        raise EventlightError(f'"{written}" is not a date. Write it as YYYY-MM-DD.') from None
    if first.date() != second.date():
        raise EventlightError(f'the date "{written}" is ambiguous or incomplete. Write it as YYYY-MM-DD.')
    return first.date().isoformat()
