"""A keyboard and a mouse for a wlroots compositor, through its protocols for virtual devices."""

import ctypes as c
import itertools
import os
import socket
import struct
import time

DISPLAY, REGISTRY = 1, 2
KEYMAP, KEY, MODIFIERS = 0, 1, 2  # the keyboard's requests
MOTION_ABSOLUTE, BUTTON, AXIS, FRAME = 1, 2, 3, 4  # the pointer's
LEFT_BUTTON = 0x110
EVDEV_OFFSET = 8  # from the kernel's key codes to XKB's
MODIFIER_KEYS = {"ctrl": "Control_L", "shift": "Shift_L"}


def load_xkb():
    xkb = c.CDLL("libxkbcommon.so.0")
    for name, result, arguments in [
        ("context_new", c.c_void_p, [c.c_int]),
        ("keymap_new_from_names", c.c_void_p, [c.c_void_p, c.c_void_p, c.c_int]),
        ("keymap_get_as_string", c.c_char_p, [c.c_void_p, c.c_int]),
        ("keymap_key_get_syms_by_level", c.c_int, [c.c_void_p] + [c.c_uint] * 3 + [c.c_void_p]),
        ("state_new", c.c_void_p, [c.c_void_p]),
        ("state_update_key", c.c_int, [c.c_void_p, c.c_uint, c.c_int]),
        ("state_serialize_mods", c.c_uint, [c.c_void_p, c.c_int]),
    ]:
        function = getattr(xkb, "xkb_" + name)
        function.restype, function.argtypes = result, arguments
    return xkb


def milliseconds():
    return int(time.monotonic() * 1000) & 0xFFFFFFFF


class Devices:
    def __init__(self, path):
        self.xkb = load_xkb()
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(str(path))
        self.replies = self.socket.makefile("rb")
        self.ids = itertools.count(REGISTRY + 1)
        self.request(DISPLAY, 1, REGISTRY)
        self.globals = {body[8:].split(b"\0")[0]: struct.unpack_from("I", body)[0]
                        for sender, body in self.round_trip() if sender == REGISTRY}
        seat = self.bind(b"wl_seat")
        self.keyboard = self.create(b"zwp_virtual_keyboard_manager_v1", seat)
        self.pointer = self.create(b"zwlr_virtual_pointer_manager_v1", seat)
        self.set_layout("us")

    def close(self):
        self.replies.close()
        self.socket.close()

    def request(self, target, opcode, *arguments, descriptors=()):
        body = b"".join(value if isinstance(value, bytes) else struct.pack("I", value & 0xFFFFFFFF)
                        for value in arguments)
        message = struct.pack("IHH", target, opcode, 8 + len(body)) + body
        if descriptors:
            socket.send_fds(self.socket, [message], descriptors)
        else:
            self.socket.sendall(message)

    def round_trip(self):
        """Waits until the compositor has done all that was asked, and returns its events."""
        done, events = next(self.ids), []
        self.request(DISPLAY, 0, done)
        while not events or events[-1][0] != done:
            sender, opcode, size = struct.unpack("IHH", self.replies.read(8))
            events.append((sender, self.replies.read(size - 8)))
            assert (sender, opcode) != (DISPLAY, 0), events[-1]
        return events

    def bind(self, interface):
        bound, padded = next(self.ids), interface + bytes(4 - len(interface) % 4)
        self.request(REGISTRY, 0, self.globals[interface], len(interface) + 1, padded, 1, bound)
        return bound

    def create(self, manager, seat):
        manager, device = self.bind(manager), next(self.ids)
        self.request(manager, 0, seat, device)
        return device

    def set_layout(self, layout):
        names = (c.c_char_p * 5)(b"evdev", b"pc105", layout.encode(), b"", b"")
        keymap = self.xkb.xkb_keymap_new_from_names(self.xkb.xkb_context_new(0), names, 0)
        self.state = self.xkb.xkb_state_new(keymap)
        self.places = {}  # for each symbol, the key codes that type it
        symbols = c.POINTER(c.c_uint)()
        for level, code in itertools.product((0, 1), range(9, 136)):
            if self.xkb.xkb_keymap_key_get_syms_by_level(keymap, code, 0, level, c.byref(symbols)):
                shift = self.codes("shift") if level else []
                self.places.setdefault(symbols[0], shift + [code])
        text = self.xkb.xkb_keymap_get_as_string(keymap, 1) + b"\0"
        with open(os.memfd_create("keymap"), "wb", buffering=0) as file:
            file.write(text)
            self.request(self.keyboard, KEYMAP, 1, len(text), descriptors=[file.fileno()])
        self.round_trip()

    def codes(self, name):
        """Takes a key as xdotool does: a character, a symbol's name or a key code."""
        if len(name) == 1:
            return self.places[ord(name)]
        if name.isdigit():
            return [int(name)]
        return self.places[self.xkb.xkb_keysym_from_name(MODIFIER_KEYS.get(name, name).encode(), 0)]

    def set_key(self, chord, down):
        codes = list(dict.fromkeys(code for name in chord.split("+") for code in self.codes(name)))
        for code in codes if down else reversed(codes):
            self.request(self.keyboard, KEY, milliseconds(), code - EVDEV_OFFSET, down)
            self.xkb.xkb_state_update_key(self.state, code, down)
            self.request(self.keyboard, MODIFIERS, self.xkb.xkb_state_serialize_mods(self.state, 1),
                         0, 0, 0)
        self.round_trip()

    def point(self, opcode, *arguments):
        self.request(self.pointer, opcode, milliseconds(), *arguments)
        self.request(self.pointer, FRAME)
        self.round_trip()

    def move(self, x, y, screen):
        self.point(MOTION_ABSOLUTE, x, y, *screen)

    def set_button(self, down):
        self.point(BUTTON, LEFT_BUTTON, down)

    def scroll_up(self):
        self.point(AXIS, 0, -10 * 256)  # one notch, in fixed point
