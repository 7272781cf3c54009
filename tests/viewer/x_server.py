"""What the window tests need from an X server and xdotool lacks, through libX11 alone."""

import contextlib
import ctypes as c
import os
import subprocess
import time
from pathlib import Path

import numpy as np

X = c.CDLL("libX11.so.6")
ID = c.c_ulong
for name, result, arguments in [
    ("XOpenDisplay", c.c_void_p, [c.c_char_p]),
    ("XCloseDisplay", c.c_int, [c.c_void_p]),
    ("XDefaultRootWindow", ID, [c.c_void_p]),
    ("XInternAtom", ID, [c.c_void_p, c.c_char_p, c.c_int]),
    ("XGetImage", c.c_void_p, [c.c_void_p, ID] + [c.c_int] * 4 + [ID, c.c_int]),
    ("XDestroyImage", c.c_int, [c.c_void_p]),
    ("XCreateSimpleWindow", ID, [c.c_void_p, ID] + [c.c_int] * 5 + [ID, ID]),
    ("XSetSelectionOwner", c.c_int, [c.c_void_p, ID, ID, ID]),
    ("XChangeProperty", c.c_int, [c.c_void_p, ID, ID, ID, c.c_int, c.c_int, c.c_char_p, c.c_int]),
    ("XSendEvent", c.c_int, [c.c_void_p, ID, c.c_int, c.c_long, c.c_void_p]),
    ("XCheckTypedEvent", c.c_int, [c.c_void_p, c.c_int, c.c_void_p]),
    ("XTranslateCoordinates", c.c_int, [c.c_void_p, ID, ID, c.c_int, c.c_int] + [c.c_void_p] * 3),
    ("XMoveWindow", c.c_int, [c.c_void_p, ID, c.c_int, c.c_int]),
    ("XDisplayWidth", c.c_int, [c.c_void_p, c.c_int]),
    ("XDisplayHeight", c.c_int, [c.c_void_p, c.c_int]),
    ("XSync", c.c_int, [c.c_void_p, c.c_int]),
    ("XkbGetKeyboardByName", c.c_void_p, [c.c_void_p, c.c_uint, c.c_void_p] + [c.c_uint] * 3),
]:
    getattr(X, name).restype, getattr(X, name).argtypes = result, arguments

# Asking about a window that has just gone must not end the tests' own process.
IGNORE_ERROR = c.CFUNCTYPE(c.c_int, c.c_void_p, c.c_void_p)(lambda display, error: 0)
X.XSetErrorHandler(IGNORE_ERROR)

SELECTION_REQUEST, SELECTION_NOTIFY, CLIENT_MESSAGE = 30, 31, 33
Event = c.c_long * 24  # an XEvent, each of whose fields used here takes a long's room


class Connection:
    def __init__(self, name):
        self.environment = {"DISPLAY": name}
        self.display = X.XOpenDisplay(name.encode())
        assert self.display, f"cannot open the display {name}"
        self.root = X.XDefaultRootWindow(self.display)
        self.size = X.XDisplayWidth(self.display, 0), X.XDisplayHeight(self.display, 0)
        self.probe = X.XCreateSimpleWindow(self.display, self.root, 0, 0, 1, 1, 0, 0, 0)

    def close(self):
        X.XCloseDisplay(self.display)

    def atom(self, text):
        return X.XInternAtom(self.display, text.encode(), 0)

    def origin_of(self, window):
        x, y = c.c_int(), c.c_int()
        X.XTranslateCoordinates(self.display, window, self.root, 0, 0, c.byref(x), c.byref(y),
                                c.byref(ID()))
        return x.value, y.value

    def wait_for_manager(self):
        """A window manager holds a click back, and keys may overtake it. It works in order, so it
        has passed the click on once it grants a later request: to move an unseen window."""
        before, deadline = self.origin_of(self.probe), time.monotonic() + 60
        X.XMoveWindow(self.display, self.probe, 1 - before[0], 0)
        while self.origin_of(self.probe) == before:
            assert time.monotonic() < deadline, "the window manager does not answer"
            time.sleep(0.002)

    def grab(self, x, y, width, height):
        """A part of the screen, as RGB."""
        every_plane, z_pixmap = 0xFFFFFFFF, 2
        image = X.XGetImage(self.display, self.root, x, y, width, height, every_plane, z_pixmap)
        assert image, "the window is not wholly on the screen"
        data = c.cast(image, c.POINTER(c.c_void_p))[2]
        pixels = np.frombuffer(c.string_at(data, width * height * 4), np.uint8)
        X.XDestroyImage(image)
        return pixels.reshape(height, width, 4)[:, :, 2::-1]

    def set_layout(self, layout):
        symbols = f"pc+{layout}+inet(evdev)".encode()
        names = (c.c_char_p * 6)(None, b"evdev", b"complete", b"complete", symbols, None)
        core_keyboard, everything, all_but_geometry = 0x100, 0xFF, 0xDF
        assert X.XkbGetKeyboardByName(self.display, core_keyboard, names, everything,
                                      all_but_geometry, 1)
        X.XSync(self.display, 0)

    def send(self, window, *fields):
        X.XSendEvent(self.display, window, 0, 0, Event(*fields))
        X.XSync(self.display, 0)

    def message(self, window, kind, *data):
        self.send(window, CLIENT_MESSAGE, 0, 0, 0, window, self.atom(kind), 32, *data)

    def ask_manager(self, window, kind, *data):
        """As a pager or a taskbar does."""
        redirect_and_notify = 1 << 20 | 1 << 19
        X.XSendEvent(self.display, self.root, 0, redirect_and_notify,
                     Event(CLIENT_MESSAGE, 0, 0, 0, window, self.atom(kind), 32, *data))
        X.XSync(self.display, 0)

    def ask_to_close(self, window):
        """As the close button of a window manager does."""
        self.message(window, "WM_PROTOCOLS", self.atom("WM_DELETE_WINDOW"))

    def drop(self, window, paths):
        """As a file manager does, by the XDND protocol."""
        source = X.XCreateSimpleWindow(self.display, self.root, 0, 0, 1, 1, 0, 0, 0)
        uris = self.atom("text/uri-list")
        X.XSetSelectionOwner(self.display, self.atom("XdndSelection"), source, 0)
        self.message(window, "XdndEnter", source, 5 << 24, uris)
        self.message(window, "XdndPosition", source, 0, 50 << 16 | 50, 0,
                     self.atom("XdndActionCopy"))
        self.message(window, "XdndDrop", source)
        request, deadline = Event(), time.monotonic() + 60
        while not X.XCheckTypedEvent(self.display, SELECTION_REQUEST, request):
            assert time.monotonic() < deadline, "the window never asked for what was dropped"
            time.sleep(0.01)
        requestor, selection, target, place = request[5:9]
        text = "".join(Path(path).as_uri() + "\r\n" for path in paths).encode()
        X.XChangeProperty(self.display, requestor, place, uris, 8, 0, text, len(text))
        self.send(requestor, SELECTION_NOTIFY, 0, 0, 0, requestor, selection, target, place)


@contextlib.contextmanager
def connect(existing=None, size="1600x1000", openbox=False):
    """Connects to the display named `existing`, or else to an Xvfb of its own."""
    with contextlib.ExitStack() as stack:
        if not existing:
            server = stack.enter_context(subprocess.Popen(
                ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp",
                 "-noreset"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
            stack.callback(server.terminate)
            existing = ":" + server.stdout.readline().strip()
        if openbox:
            manager = stack.enter_context(subprocess.Popen(
                ["openbox", "--sm-disable", "--startup", "echo ready"], stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL, env={**os.environ, "DISPLAY": existing}))
            stack.callback(manager.terminate)
            assert manager.stdout.readline(), "openbox did not start"
        yield stack.enter_context(contextlib.closing(Connection(existing)))


def existing_display():
    """A run that insists on a GPU's route uses the display that it was started on."""
    return os.environ.get("DISPLAY") if os.environ.get("FILTERSCOPE_TEST_ROUTE") else None
