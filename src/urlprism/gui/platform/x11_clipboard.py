"""Reads an X11 selection as bytes.

When the owner offers only UTF8_STRING, as terminals and xclip do, Qt passes it through a QString
before any caller sees it, which drops a BOM and a last NUL, and replaces bytes that aren't UTF-8.
"""

import ctypes
import struct
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from ctypes import c_char_p, c_int, c_uint, c_void_p
from threading import Lock, Thread

from PySide6.QtCore import QTimer

from urlprism.base.limits import MAX_INPUT_BYTES, MAX_RECORDING_BYTES

_PATIENCE_SECONDS = 1.0
_PROPERTY_NOTIFY, _SELECTION_NOTIFY = 28, 31
_INPUT_ONLY, _EVENT_MASK, _PROPERTY_CHANGES = 2, 1 << 11, 1 << 22
_LONGEST_CHARACTER = 4  # In bytes. One that is cut in two doesn't count towards the size limit.
_HEADER = 32  # Events are this long, and so is the fixed part of a reply.


def read_selection(name: str) -> Iterable[bytes]:
    """Give the UTF-8 text of CLIPBOARD or PRIMARY, or nothing to leave the job to Qt."""
    try:
        return _Transfer(_instalments(name))
    except OSError:
        return ()


def _instalments(name: str) -> Iterator[bytes]:
    connection = _Connection()
    try:
        yield from connection.read(name)
    finally:
        connection.call("disconnect")


class _Transfer:
    """What is past the size of any input is left until the window has dealt with the start."""

    def __init__(self, instalments: Iterator[bytes]) -> None:
        self._instalments, self._turn = instalments, Lock()
        self._start: list[bytes] = []
        self._rest: list[bytes] = []
        self._size = 0
        for data in instalments:
            self._start.append(data)
            self._size += len(data)
            if self._size > MAX_INPUT_BYTES + _LONGEST_CHARACTER:
                # Even if nobody reads it: until it is taken, the owner may serve no other program.
                QTimer.singleShot(0, Thread(target=self._take_the_rest, daemon=True).start)
                break

    def __iter__(self) -> Iterator[bytes]:
        yield from self._start
        self._take_the_rest()
        yield from self._rest

    def _take_the_rest(self) -> None:
        with self._turn, suppress(OSError):  # A recording's reader will say that it is cut off.
            for data in self._instalments:
                if self._size <= MAX_RECORDING_BYTES:  # The most that any paste may hold.
                    self._rest.append(data)
                    self._size += len(data)


class _Connection:
    def __init__(self) -> None:
        self._xcb = ctypes.CDLL("libxcb.so.1")
        self._free = ctypes.CDLL(None).free
        self._xcb.xcb_connect.restype = c_void_p
        self._handle = c_void_p(self._xcb.xcb_connect(None, None))

    def call(self, name: str, *arguments: object, result: type = c_uint) -> int:
        function = getattr(self._xcb, f"xcb_{name}")
        function.restype = result
        return int(function(self._handle, *arguments) or 0)

    def _ask(self, request: str, *arguments: object) -> bytes:
        cookie = self.call(request, *arguments)
        address = self.call(f"{request}_reply", cookie, None, result=c_void_p)
        if not address:
            raise OSError(f"no reply to {request}")
        (words,) = struct.unpack_from("I", ctypes.string_at(address, _HEADER), 4)
        return self._take(address, _HEADER + 4 * words)

    def _take(self, address: int, size: int) -> bytes:
        data = ctypes.string_at(address, size)
        self._free(c_void_p(address))
        return data

    def _atom(self, name: str) -> int:
        reply = self._ask("intern_atom", 0, len(name), c_char_p(name.encode()))
        return int(struct.unpack_from("I", reply, 8)[0])

    def _wait_for(self, kind: int) -> bytes:
        self.call("flush")
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while True:
            is_late = time.monotonic() > deadline  # A thread that was kept waiting looks once more.
            while address := self.call("poll_for_event", result=c_void_p):
                if (event := self._take(address, _HEADER))[0] & 0x7F == kind:
                    return event
            if is_late:
                raise TimeoutError
            time.sleep(0.001)

    def _new_window(self) -> int:
        if self.call("connection_has_error", result=c_int):
            raise OSError("no X server")
        # The setup's screen iterator is a struct that starts with the address of the root's id.
        roots = self._xcb.xcb_setup_roots_iterator
        roots.restype = _ScreenIterator
        root = roots(c_void_p(self.call("get_setup", result=c_void_p))).screen[0]
        window, mask = self.call("generate_id"), ctypes.byref(c_uint(_PROPERTY_CHANGES))
        self.call(
            "create_window", 0, window, root, 0, 0, 1, 1, 0, _INPUT_ONLY, 0, _EVENT_MASK, mask
        )
        return window

    def read(self, selection: str) -> Iterator[bytes]:
        window = self._new_window()
        mailbox, text = self._atom("URLPRISM_PASTE"), self._atom("UTF8_STRING")

        def collect() -> tuple[int, bytes]:
            reply = self._ask("get_property", 1, window, mailbox, 0, 0, 1 << 28)
            kind, _, length = struct.unpack_from("III", reply, 8)
            return kind, reply[_HEADER : _HEADER + length]

        self.call("convert_selection", window, self._atom(selection), text, mailbox, 0)
        self._wait_for(_SELECTION_NOTIFY)
        kind, data = collect()
        if kind == text:
            yield data
        elif kind == self._atom("INCR"):  # Long text comes in instalments, up to an empty one.
            while True:
                self._wait_for(_PROPERTY_NOTIFY)
                kind, data = collect()
                if kind and not data:
                    return
                yield data


class _ScreenIterator(ctypes.Structure):
    _fields_ = (("screen", ctypes.POINTER(c_uint)), ("remaining", c_int), ("index", c_int))
