"""Writes moments as dates in UTC, and finds when a presigned URL expires. No clock is read."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta

from urlprism.base.messages import Text, msg
from urlprism.base.patterns import lazy_pattern
from urlprism.url.part import Part

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# Signature Version 4 and its copies: X-Amz-Expires counts seconds from X-Amz-Date.
_VENDOR, _LIFETIME_ENDING = lazy_pattern("x-[a-z]++-"), "expires"
_SECONDS = lazy_pattern("[0-9]{1,9}")
_AZURE_EXPIRY, _AZURE_SIGNATURE = "se", "sig"


def utc_date(seconds: float) -> Text | None:
    """Write a Unix time, unless it is outside the years 1 to 9999."""
    try:
        moment = _EPOCH + timedelta(seconds=seconds)
    except (OverflowError, ValueError):
        return None
    return f"{moment.replace(tzinfo=None).isoformat(' ', 'seconds')} UTC"


def expiry_note(seconds: float) -> Text:
    date = utc_date(seconds)
    return msg("expires {date}", date=date) if date else ""


def note_expiry(params: Sequence[Part]) -> None:
    """Give the date to the parameter that ends a presigned URL's life."""
    by_name = {param.handle.lower(): param for param in params}
    for name, param in by_name.items():
        seconds = None
        if name == _AZURE_EXPIRY and _AZURE_SIGNATURE in by_name:
            seconds = _unix_time(param.plain)
        elif name.endswith(_LIFETIME_ENDING):
            seconds = _end_of_lifetime(name, by_name)
        if seconds is not None:
            param.note = expiry_note(seconds)


def _end_of_lifetime(name: str, params: Mapping[str, Part]) -> float | None:
    vendor = name.removesuffix(_LIFETIME_ENDING)
    signed = _VENDOR.fullmatch(vendor) and params.get(vendor + "date")
    if not (signed and _SECONDS.fullmatch(params[name].plain)):
        return None
    start = _unix_time(signed.plain)
    return None if start is None else start + int(params[name].plain)


def _unix_time(iso_8601: str) -> float | None:
    try:
        moment = datetime.fromisoformat(iso_8601)
    except ValueError:
        return None
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH).total_seconds()
