"""Works out all that the panes draw for one state of the window. Safe to run in a thread."""

from dataclasses import dataclass, field

from urlprism.codec.contrast import meaning, reencoding_warning
from urlprism.codec.encoder import encode_linked
from urlprism.codec.errors import CodecError
from urlprism.codec.layers import Peeling, Stack, peel
from urlprism.codec.modes import MAIN_MODES, Mode
from urlprism.codec.surrogates import exact_bytes
from urlprism.codec.verdicts import Verdict, layer_label, verdict
from urlprism.spans import LinkedText


@dataclass(frozen=True)
class Request:
    text: str = ""
    peeling: Peeling = field(default_factory=Peeling)
    picked_layer: int | None = None


@dataclass(frozen=True)
class Encoding:
    mode: Mode
    result: LinkedText | CodecError
    meaning: str


@dataclass(frozen=True)
class Subject:
    """The text that a pane is pointed at, and the words for it in the pane's heading."""

    text: LinkedText
    name: str


@dataclass(frozen=True)
class Analysis:
    request: Request
    input: LinkedText
    input_size: int
    stack: Stack
    verdicts: tuple[Verdict, ...]
    picked_layer: int | None
    encoded: Subject
    encodings: tuple[Encoding, ...]
    reencoding: str | None
    bytes: Subject
    bytes_size: int

    @property
    def chosen_layer(self) -> int:
        return self.stack.depth if self.picked_layer is None else self.picked_layer


def analyse(request: Request, earlier: Analysis | None = None) -> Analysis:
    # Keeping the root keeps the selection alive while only the choices change.
    same_text = earlier and earlier.request.text is request.text
    root = earlier.input if earlier and same_text else LinkedText(request.text)
    stack = peel(root, request.peeling)
    picked = request.picked_layer
    if picked is not None and picked > stack.depth:
        picked = None
    encoded = Subject(stack.layers[picked or 0], layer_label(picked or 0).lower())
    chosen = stack.depth if picked is None else picked
    shown = stack.as_bytes if chosen == stack.depth else stack.layers[chosen]
    encodings = tuple(_encoding(encoded.text, mode) for mode in MAIN_MODES)
    for text in (*stack.layers, shown, *(encoding.result for encoding in encodings)):
        if isinstance(text, LinkedText):
            _ = text.map  # Built here, so that painting never has to.
    return Analysis(
        request=request,
        input=root,
        input_size=len(exact_bytes(request.text)),
        stack=stack,
        verdicts=tuple(verdict(stack, index) for index in range(stack.depth + 1)),
        picked_layer=picked,
        encoded=encoded,
        encodings=encodings,
        reencoding=reencoding_warning(encoded.text.text),
        bytes=Subject(shown, layer_label(chosen).lower()),
        bytes_size=len(exact_bytes(shown.text)),
    )


def _encoding(source: LinkedText, mode: Mode) -> Encoding:
    try:
        return Encoding(mode, encode_linked(source, mode), meaning(source.text, mode))
    except CodecError as error:
        return Encoding(mode, error, str(error))
