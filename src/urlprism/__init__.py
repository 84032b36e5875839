"""See inside a URL. The names in `__all__` are the public API; all else is internal."""

from urlprism.codec.decoder import decode
from urlprism.codec.encoder import encode
from urlprism.codec.errors import CodecError
from urlprism.limits import LimitError
from urlprism.report import Report, inspect
from urlprism.tracing.result import Trace
from urlprism.tracing.search import trace
from urlprism.url.comparison import Comparison, compare
from urlprism.url.normal import normalize
from urlprism.url.slug import slugify
from urlprism.version import __version__

__all__ = [
    "CodecError",
    "Comparison",
    "LimitError",
    "Report",
    "Trace",
    "__version__",
    "compare",
    "decode",
    "encode",
    "inspect",
    "normalize",
    "slugify",
    "trace",
]
