# SPDX-License-Identifier: GPL-2.0-or-later
"""Lets a gdb older than 14 unwind past return addresses that pointer
authentication has signed. Such a gdb takes a signed address for a frame in
unknown code. That frame gets a caller at the true address, and is not shown."""

from __future__ import annotations

from typing import Iterator, NamedTuple

import gdb
from gdb.FrameDecorator import FrameDecorator
from gdb.unwinder import Unwinder, register_unwinder

KEPT_REGISTERS = ["sp", *(f"x{n}" for n in range(19, 31))]
ALL_ONES = 2**64 - 1
UPPER_HALF = 1 << 55


class FrameId(NamedTuple):
    sp: gdb.Value
    pc: gdb.Value


class SignedFrames(Unwinder):
    """Is both the unwinder and the frame filter."""

    priority = 100

    def __init__(self) -> None:
        super().__init__("brbe-signed-frames")
        self.address_bits = 48

    def unsigned(self, pc: int) -> int:
        if pc & UPPER_HALF:
            return pc | ALL_ONES >> self.address_bits << self.address_bits
        return pc % 2**48

    def __call__(self, frame: gdb.PendingFrame) -> gdb.UnwindInfo | None:
        if frame.architecture().name() != "aarch64":
            return None
        pc = frame.read_register("pc")
        if frame.level() == 0:
            # All of a kernel's code starts with as many ones.
            self.address_bits = min((ALL_ONES - int(pc)).bit_length(), 48)
            return None
        if self.unsigned(int(pc)) == int(pc):
            return None
        caller = frame.create_unwind_info(FrameId(frame.read_register("sp"), pc))
        caller.add_saved_register(
            "pc", gdb.Value(self.unsigned(int(pc))).cast(pc.type))
        for name in KEPT_REGISTERS:
            caller.add_saved_register(name, frame.read_register(name))
        return caller

    def filter(self, frames: Iterator[FrameDecorator]) -> Iterator[FrameDecorator]:
        return (frame for frame in frames if frame.inferior_frame().level() == 0
                or self.unsigned(frame.address()) == frame.address())


if int(gdb.VERSION.split(".")[0]) < 14:
    SIGNED_FRAMES = SignedFrames()
    register_unwinder(None, SIGNED_FRAMES, replace=True)
    gdb.frame_filters[SIGNED_FRAMES.name] = SIGNED_FRAMES
