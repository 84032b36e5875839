"""Hosts that aren't what they seem, or that parsers read differently."""

import re
from collections.abc import Iterator

from urlprism.base.messages import Message, msg, sentences
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import Edit, LinkedText, Span
from urlprism.codec.tolerant import decode_tolerant
from urlprism.rules.rule import Hit, Remedy, Rule, Severity, excerpt
from urlprism.rules.subject import Subject, scheme_of
from urlprism.unicode.lookalikes import Imitation, imitation
from urlprism.url.hosts import browser_host, is_international, to_unicode
from urlprism.url.part import Part, Role
from urlprism.url.split import SPECIAL_SCHEMES, split
from urlprism.url.whatwg import read_whatwg

# Every parser agrees on these.
_PLAIN_START = lazy_pattern(
    r"""
      [a-z]++ ://
      (?:[a-z0-9-]++\.)*+ (?!0x)[a-z][a-z0-9-]*+     # a name whose last label is no number
      (?::[0-9]*+)? (?:[/?\#]|\Z)
    | / (?![/\\\s])                                  # a path that can't turn into a host
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DNS_NAME = lazy_pattern("[a-z0-9._-]++")  # A browser also lets quotes and the like through.
_BASE_HOST = "base.invalid"
_LONGEST_START = 4096


def _hosts(subject: Subject) -> Iterator[tuple[Part, Part]]:
    return ((url, host) for url, _ in subject.urls() if (host := url.child(Role.HOST)))


def _replacing(
    title: Message, text: LinkedText, span: Span, new: str, *, safe: bool = False
) -> Remedy:
    return Remedy(title, text, lambda: [Edit(span, new)], safe)


def _check_encoded(subject: Subject) -> Iterator[Hit]:
    for url, host in _hosts(subject):
        raw = host.raw
        if host.stack.depth and scheme_of(url) in ("", *SPECIAL_SCHEMES) and raw.text[0] != "[":
            name = browser_host(host.plain)
            is_a_name = bool(name and _DNS_NAME.fullmatch(name))
            yield Hit(
                msg("The host is percent-encoded"),
                msg(
                    "Browsers decode it and ask for {host}; many other clients fail to look it up.",
                    host=name,
                )
                if name
                else msg(
                    "It decodes to “{text}”, which is no host name.", text=excerpt(host.plain)
                ),
                raw,
                [raw.whole],
                _replacing(msg("Write the name"), raw, raw.whole, name, safe=is_a_name)
                if name
                else None,
            )


def _check_homograph(subject: Subject) -> Iterator[Hit]:
    for _, host in _hosts(subject):
        if not (is_international(host.plain) and (name := browser_host(host.plain))):
            continue
        labels = to_unicode(name).rstrip(".").split(".")
        imitations = filter(None, (imitation(label, labels[-1]) for label in labels))
        if found := min(imitations, key=lambda each: each.may_be_honest, default=None):
            yield Hit(
                _imitation_title(found),
                sentences(found.reason, msg("The real name is {host}.", host=name)),
                host.raw,
                [host.raw.whole],
                severity=Severity.NOTE if found.may_be_honest else None,
            )


def _imitation_title(found: Imitation) -> Message:
    if found.looks_like is None:
        return msg("The host mixes scripts")
    if found.may_be_honest:
        return msg("The host could be taken for “{name}”", name=found.looks_like)
    return msg("The host imitates “{name}”", name=found.looks_like)


def _check_disagreement(subject: Subject) -> Iterator[Hit]:
    for url, text in subject.urls():
        start, scheme = text.text[:_LONGEST_START], scheme_of(url)
        if _PLAIN_START.match(start) or scheme == "file" or scheme not in ("", *SPECIAL_SCHEMES):
            continue
        browser = read_whatwg(start, None if scheme else f"https://{_BASE_HOST}/")
        if browser is None or browser.hostname == _BASE_HOST:
            continue
        ours, found = browser.hostname, split(start)
        theirs = decode_tolerant(found.host.of(start)).lower() if found.host else ""
        message = _disagreement(ours, theirs, found.userinfo.of(start) if found.userinfo else "")
        if message is None:
            continue
        span = Span(0, min(len(start), len(f"{scheme}:///")))
        if theirs and found.authority:
            span = found.authority
        remedy = None
        if found.host and browser_host(theirs) == ours != theirs:
            remedy = _replacing(msg("Write it plainly"), text, found.host, ours)
        yield Hit(
            msg("Parsers disagree on the host"), message.fill(host=ours), text, [span], remedy
        )


def _disagreement(browsers: str, theirs: str, userinfo: str) -> Message | None:
    if "@" in userinfo:
        return msg(
            "A browser goes to {host}, and a parser that splits at the first @ finds “{other}”."
        ).fill(other=excerpt(userinfo.split("@")[1].partition(":")[0]))
    is_its_punycode = "xn--" in browsers and browser_host(theirs) == browsers
    if theirs == browsers or theirs.startswith("[") or is_its_punycode:
        return None
    if not theirs:
        return msg("A browser goes to {host}, and RFC 3986 parsers find no host.")
    message = msg("A browser goes to {host}, and RFC 3986 parsers find “{other}”.")
    return message.fill(other=excerpt(theirs))


def _check_credentials(subject: Subject) -> Iterator[Hit]:
    for url, text in subject.urls():
        user, host = url.child(Role.USER), url.child(Role.HOST)
        is_web = scheme_of(url) in ("", "http", "https", "ws", "wss")
        if not (user and host and user.extent) or not (is_web or url.child(Role.PASSWORD)):
            continue
        span = user.extent.span
        misleads = "." in user.plain
        yield Hit(
            msg("What precedes the @ is not the host")
            if misleads
            else msg("The URL holds a login"),
            msg(
                "“{user}” is a user name, and “{host}” is read as the host.",
                user=excerpt(user.plain),
                host=excerpt(host.plain),
            ),
            text,
            [span],
            _replacing(msg("Remove the login"), text, span, "") if is_web else None,
            None if is_web else Severity.NOTE,
        )


HOST_RULES = (
    Rule(
        "encoded-host",
        Severity.WARNING,
        "A percent-encoded host, as `encodeURI` makes of an international name.",
        msg("A host is written in Punycode, not in escapes."),
        "https://b%C3%BCcher.example/",
        check_whole=_check_encoded,
    ),
    Rule(
        "homograph",
        Severity.ERROR,
        "A label that passes for another by Unicode's UTS 39: it mixes scripts or digits, or is "
        "all look-alikes of ASCII. Ordinary international names are fine, and so is a compound "
        "such as `онлайнtv`. Only a note for a dotless `ı` in what reads as Turkish.",
        msg("Don't trust this link by its looks."),
        "https://xn--80ak6aa92e.com/",
        check_whole=_check_homograph,
    ),
    Rule(
        "parser-disagreement",
        Severity.ERROR,
        "Browsers and other parsers find different hosts: a backslash, missing or extra slashes, "
        "a second `@`, an IPv4 address in an odd spelling.",
        msg("A check made with one parser won't hold for a request made with the other."),
        "https://trusted.example\\@evil.example/",
        check_whole=_check_disagreement,
    ),
    Rule(
        "credentials",
        Severity.WARNING,
        "A user name or password before the host. Only a note in a connection string.",
        msg("URLs end up in logs and histories; keep secrets out of them."),
        "https://bank.example:secret@other.example/",
        check_whole=_check_credentials,
    ),
)
