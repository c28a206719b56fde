# SPDX-License-Identifier: GPL-2.0-or-later
"""GCC 12.2 leaves ftrace's NOPs, at the start of each function, out of the
debugging information. gdb then gives a function's breakpoint a second location
on the NOPs, where it stops with no arguments and the wrong line. This file
turns that location off."""

from __future__ import annotations

import gdb

# Two NOPs, perhaps after a BTI
GAPS = (8, 12)


def function_start(pc: int) -> int | None:
    block = gdb.block_for_pc(pc)
    while block and block.superblock and not block.superblock.is_static:
        block = block.superblock
    return block.start if block and block.function else None


def skip_nops(point: gdb.Breakpoint) -> None:
    # gdb shows Python the locations from version 13.
    locations = getattr(point, "locations", [])
    starts = {function_start(location.address) for location in locations}
    for location in locations:
        if (location.enabled and function_start(location.address) is None
                and any(location.address + gap in starts for gap in GAPS)):
            location.enabled = False


gdb.events.breakpoint_created.connect(skip_nops)
gdb.events.breakpoint_modified.connect(skip_nops)
