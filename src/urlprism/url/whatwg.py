"""What a browser reads, by the WHATWG URL Standard."""

from typing import Any, NamedTuple

from urlprism.codec.surrogates import well_formed


class BrowserUrl(NamedTuple):
    """The attributes of a JavaScript `URL`."""

    href: str
    origin: str
    protocol: str
    username: str
    password: str
    host: str
    hostname: str
    port: str
    pathname: str
    search: str
    hash: str

    def to_dict(self) -> dict[str, Any]:
        import upa_url

        pairs = upa_url.URLSearchParams(self.search)
        return {**self._asdict(), "searchParams": [list(pair) for pair in pairs]}


def read_whatwg(text: str, base: str | None = None) -> BrowserUrl | None:
    """Give what `new URL(text, base)` does, or None where it throws."""
    import upa_url

    url = upa_url.URL.parse(*(well_formed(each) for each in (text, base) if each is not None))
    return None if url is None else BrowserUrl(*(getattr(url, name) for name in BrowserUrl._fields))
