"""A recording: its requests, each an input of its own, and the chains that link them."""

from collections.abc import Iterable, Sequence
from json import JSONDecoder
from typing import NamedTuple

from urlprism.base.messages import Text
from urlprism.base.patterns import lazy_pattern
from urlprism.sources.chains import MOST_HOPS, Chain, chains_in, resolved
from urlprism.sources.exchange import Exchange
from urlprism.sources.har.as_http import as_http, exchange_of, read_entry
from urlprism.sources.har.entries import DamagedRecordingError, entries_in
from urlprism.sources.har.json_reader import JsonReader
from urlprism.sources.records import Record

_CURL_COMMAND = r"[^\n]{0,80}?\bcurl(?:\.exe)? [^\n]*+\n"  # With any prompt before it.
_STATUS_LINE = r"HTTP/[0-9.]++ [0-9]{3}"
_VERBOSE_LINE = r"\* ++(?:Trying|Host|Connected) |> [A-Z]++ \S++ HTTP/"
_METER_HEADING = r"% Total ++% Received"
STARTS_AS_TRANSCRIPT = lazy_pattern(
    rf"\s*+(?:{_CURL_COMMAND})?\s*+(?:{_STATUS_LINE}|{_VERBOSE_LINE}|{_METER_HEADING})"
)


class Recording(NamedTuple):
    records: list[Record]
    exchanges: Sequence[Exchange]  # One for each record.
    chains: list[Chain]
    failure: Text = ""  # Why the rest could not be read.

    def address(self, index: int) -> str:
        """Give a request's URL, or else that to which the redirects before it led."""
        url = ""
        for earlier in self.records[index].earlier:
            url = resolved(earlier.location, earlier.url or url)
        return self.exchanges[index].url or url


def read_har(text: str | Iterable[str]) -> Recording:
    """Take the text whole or in pieces."""
    records: list[Record] = []
    exchanges, started = [], []
    failure: Text = ""
    try:
        for entry in entries_in(JsonReader(text, JSONDecoder(strict=False))):
            records.append(Record(len(records) + 1, as_http(entry), read=read_entry))
            exchanges.append(exchange_of(entry))
            started.append(entry.started)
    except DamagedRecordingError as error:
        failure = error.message
    order = sorted(range(len(started)), key=started.__getitem__)
    chains = chains_in([exchanges[index] for index in order])
    return _linked(records, exchanges, [[order[i] for i in chain] for chain in chains], failure)


def recording_in(text: str, exchanges: Sequence[Exchange]) -> Recording:
    """Cut pasted HTTP messages into their exchanges."""
    records = [Record(n, each.span.of(text).rstrip()) for n, each in enumerate(exchanges, 1)]
    return _linked(records, exchanges, chains_in(exchanges))


def _linked(
    records: list[Record], exchanges: Sequence[Exchange], chains: list[Chain], failure: Text = ""
) -> Recording:
    for chain in chains:
        for place, index in enumerate(chain[:MOST_HOPS]):
            earlier = tuple(exchanges[each] for each in chain[:place])
            records[index] = records[index]._replace(earlier=earlier)
    return Recording(records, exchanges, chains, failure)
