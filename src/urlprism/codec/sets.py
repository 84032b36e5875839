"""Sets of ASCII characters. Each encode set lists what an encoder keeps; it escapes the rest."""

import string

ALPHANUMERIC = frozenset(string.ascii_letters + string.digits)

# RFC 3986, sections 2.2 and 2.3.
UNRESERVED = ALPHANUMERIC | set("-._~")
GENERAL_DELIMITERS = frozenset(":/?#[]@")
SUB_DELIMITERS = frozenset("!$&'()*+,;=")

# The URL Standard, "Percent-encoded bytes".
PRINTABLE = frozenset(map(chr, range(0x20, 0x7F)))
FRAGMENT = PRINTABLE - set(' "<>`')
QUERY = PRINTABLE - set(' "#<>')
SPECIAL_QUERY = QUERY - set("'")
PATH = QUERY - set("?^`{}")
USERINFO = PATH - set("/:;=@[\\]|")
COMPONENT = USERINFO - set("$%&+,")
FORM = COMPONENT - set("!'()~")

# ECMAScript: what encodeURI keeps beyond encodeURIComponent, and decodeURI leaves escaped.
URI_DELIMITERS = frozenset(";/?:@&=+$,#")
URI = COMPONENT | URI_DELIMITERS
