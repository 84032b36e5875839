"""Sets a browser's reading beside RFC 3986's."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from urlprism.base.lazy import lazy
from urlprism.base.messages import Text, all_of, msg
from urlprism.codec.tolerant import decode_tolerant
from urlprism.url.hosts import browser_host, ends_in_a_number
from urlprism.url.normal import iri_form, normalize, uri_form
from urlprism.url.rfc3986 import (
    COMPONENT_TITLES,
    Reference,
    Rejection,
    RfcReading,
    parse,
    read_rfc3986,
)
from urlprism.url.whatwg import BrowserUrl, read_whatwg
from urlprism.url.whatwg_errors import why_rejected
from urlprism.url.whatwg_tolerated import first_lapse

RESOLVED = "resolved"  # The name of the row for the whole URL, once resolved against a base.


class Agreement(Enum):
    SAME = auto()
    SPELLING = auto()
    DIFFERENT = auto()


class ComponentRow(NamedTuple):
    name: str
    browser: str | None
    rfc: str | None
    agreement: Agreement

    @property
    def title(self) -> Text:
        return msg("resolved") if self.name == RESOLVED else COMPONENT_TITLES[self.name]


@dataclass(frozen=True)
class Standards:
    text: str
    browser: BrowserUrl | None
    browser_rejection: Rejection | None
    rfc: RfcReading
    base: str | None = None

    @lazy
    def browser_lapse(self) -> Rejection | None:
        """The first validation error that a browser reads past."""
        return first_lapse(self.text, self.base) if self.browser else None

    @property
    def rows(self) -> list[ComponentRow]:
        theirs = self.rfc.resolved or self.rfc.reference
        ours = parse(self.browser.href) if self.browser else None
        agreements = _agreements(ours, theirs) if ours else [Agreement.SAME] * len(theirs)
        rows = [
            ComponentRow(name, ours[index] if ours else None, theirs[index], agreements[index])
            for index, name in enumerate(Reference._fields)
            if theirs[index] or (ours and ours[index])
        ]
        if self.rfc.resolved:
            worst = max(agreements, key=lambda agreement: agreement.value)
            rows.append(ComponentRow(RESOLVED, ours and str(ours), str(theirs), worst))
        return rows

    @property
    def other_forms(self) -> list[tuple[Text, str]]:
        """Give the URI form of an IRI, and the IRI form of a URI."""
        forms = ((msg("As a URI"), uri_form(self.text)), (msg("As an IRI"), iri_form(self.text)))
        return [(name, form) for name, form in forms if form != self.text]

    def summary(self) -> tuple[Text, bool]:
        """Give one line, and whether it deserves attention."""
        if self.browser is None:
            if self.rfc.reference.scheme is None and self.rfc.resolved is None:
                return msg("Browsers need a base URL to read this"), False
            if self.rfc.rejection:
                return msg("Browsers and RFC 3986 both reject this"), True
            return msg("Browsers reject this"), True
        is_as_written = self.browser.href == self.text and self.base is None
        rows = [] if is_as_written else [row for row in self.rows if row.name != RESOLVED]
        if differing := [row.title for row in rows if row.agreement is Agreement.DIFFERENT]:
            words = msg("Browsers and RFC 3986 differ on the {components}")
            return words.fill(components=all_of(differing)), True
        if self.rfc.rejection:
            return msg("Browsers accept this, and RFC 3986 doesn't"), False
        if any(row.agreement is Agreement.SPELLING for row in rows):
            return msg("Browsers and RFC 3986 differ only in spelling"), False
        return msg("Browsers and RFC 3986 read this alike"), False


def read_standards(text: str, base: str | None = None) -> Standards:
    browser = read_whatwg(text, base)
    rejection = None if browser else why_rejected(text, base)
    return Standards(text, browser, rejection, read_rfc3986(text, base), base)


def _agreements(browser: Reference, rfc: Reference) -> list[Agreement]:
    if browser == rfc:
        return [Agreement.SAME] * len(rfc)
    normal = [_meaning(parse(normalize(str(reference)))) for reference in (browser, rfc)]
    return [
        Agreement.SAME if a == b else Agreement.SPELLING if x == y else Agreement.DIFFERENT
        for a, b, x, y in zip(browser, rfc, *normal, strict=True)
    ]


def _meaning(reference: Reference) -> list[str]:
    if reference.host and not ends_in_a_number(reference.host):
        reference = reference._replace(host=browser_host(reference.host) or reference.host)
    return [decode_tolerant(component or "") for component in reference]
