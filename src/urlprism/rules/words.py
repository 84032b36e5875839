"""Every list of words that a rule goes by. Evidence from structure is better."""

import re


def _whole(*words: str) -> re.Pattern[str]:
    """Match a name that is one of the words, in any case."""
    return re.compile(rf"\A(?:{'|'.join(words)})\Z", re.IGNORECASE)


def _anywhere(*words: str) -> re.Pattern[str]:
    """Match a name that holds one of the words, in any case."""
    return re.compile("|".join(words), re.IGNORECASE)


# People search for anything, so in these a value that looks faulty may be meant.
HOLDS_A_SEARCH = _whole(
    *("q", "s", "k", "kw", "wd", "query", r"search\w*", "terms?", "keywords?"),
    *(r"such\w*", r"busca\w*", "busqueda", "recherche", "(?:ri)?cerca", r"zoek\w*", "szukaj"),
)
# Parameters that hold what people type, in which a + is nearly always a space.
HOLDS_PROSE = _whole(
    HOLDS_A_SEARCH.pattern,
    *("text", "msg", "message", "body", "subject", "title", "details", "comments?", "notes?"),
    *(r"desc\w*", "name", "company", "brand", "artist", "album", "category"),
)
HOLDS_AN_ADDRESS = _anywhere(
    "mail", "user", "login", "recipient", "account", _whole("to", "from", "cc", "bcc").pattern
)
HOLDS_A_URL = _anywhere(r"ur[il]\Z", "redir", "return", "^next", "^back", "continue", "goto")
ENDS_A_PAGE = "s?html?|php|aspx?|jsp|cgi|do|action"  # For patterns.
ENDS_A_DOWNLOAD = "png|jpe?g|gif|svg|webp|pdf|docx?|xlsx?|pptx?|csv|txt|zip|mp[34]|wav"
HOLDS_A_TIME_ZONE = _anywhere("tz", "zone", "offset", "utc")
HOLDS_A_TAG = _anywhere("colou?r", "tag", "channel", "room")
HOLDS_A_CHARSET = _whole("_?(?:ie|ei|oe|enc|cs)_?", "_?(?:input|out)?_?(?:charset|encoding)_?")
# What sites call charsets that the Encoding Standard knows by other labels.
CHARSET_ALIASES = {"cp949": "euc-kr", "cp932": "shift_jis", "eucjp": "euc-jp", "euckr": "euc-kr"}

# Schemes whose text is free, or whose parameters may start with & (as sms: does on iOS).
HAS_NO_QUERY = ("data", "javascript", "urn", "sms")
HEADERS_OF_A_URL = ("Location", "Content-Location", "Referer", "Link", "Refresh")
ATTRIBUTES_OF_A_URL = ("href", "src", "action")
# For patterns: top-level domains that a link's file seldom ends with.
COMMON_DOMAINS = "com|net|edu|gov|io|dev|de|fr|uk|jp|kr|org"
MAIL_RECIPIENTS = _whole("to", "cc", "bcc", "from", "reply-to", "in-reply-to", "references")

# The parameters that an OAuth request needs itself, so that no URL inside it can own them.
OAUTH_CLIENT = "client_id"
OF_AN_OAUTH_REQUEST = _whole(
    *(OAUTH_CLIENT, "response_type", "response_mode", "scope", "state", "nonce", "prompt"),
    *("audience", r"code_challenge\w*"),
)
# Parameters that show a request to be signed: sig, api_sig and X-Amz-Signature, but not design.
SHOWS_A_SIGNATURE = _anywhere(
    r"(?<![a-z])(?:sig|sign|sigalg)\Z", "signature", "hmac", "securehash", "^oauth_"
)
ONLY_IN_OAUTH = _whole(OAUTH_CLIENT, "response_type", "grant_type", "redirect_uri")
HOLDS_SCOPES = _whole("scopes?")
# The leftovers of programs that look like any plain value, written or decoded.
LEFTOVER = re.compile(r"undefined|NaN|null|None|nil\b|Array|Optional\.empty|Invalid(?:%20| )")
HAS_PAGES_ABOUT_WORDS = _whole(
    "search",
    *("wiki", "docs?", "manual", "reference", "glossary", "dictionary", "define"),
    *("javascript", "python", "learn", "tutorials?"),
    *("tags?", "tagged", "topics?", "packages?"),
)
# Fragments that name a place on a page, and so are no hashtag that a search has lost.
NAMES_A_PLACE_ON_A_PAGE = _whole("results?", "top", "main", "content", "search", "form", "list")
# HTML entities whose names are whole, likely names of parameters too.
ENTITIES_THAT_ARE_WORDS = ("copy", "reg", "not", "para", "sect", "curren", "times")
