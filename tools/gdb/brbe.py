# SPDX-License-Identifier: GPL-2.0-or-later
"""The gdb commands "brbe" and "branch-history", and the symbols of Linux's
modules. Load them with:
source tools/gdb/brbe.py"""

from __future__ import annotations

import importlib
import re
import sys
from pathlib import Path

import gdb

# Parse the monitor's output, which has both banks of records. The registers
# give one bank only, and selecting the other would change the guest.
RECORD = re.compile(
    r"\s*(?P<index>\d+) (?P<type>\S+) +(?P<source>0x\w+|-) +(?P<target>0x\w+|-)"
    r" +(?P<el>\S) +(?P<cycles>\S+) +(?P<prediction>[MP-]) ?(?P<instruction>.*)")
TRANSFER = re.compile(
    r"(?P<start>.*?)(?P<source>0x\w+) -> (?P<target>0x\w+)(?P<syndrome>.*)")
SYMBOL = re.compile(r"(.+?)(?: \+ (\d+))? in section ")


def query_monitor(name: str, count: str = "") -> list[str]:
    """Returns the lines of "info NAME" for the selected thread's CPU."""
    thread = gdb.selected_thread()
    if thread is None:
        raise gdb.GdbError(
            f'{name}: attach to QEMU first, with "target remote".')
    cpu = thread.ptid[1] - 1
    try:
        text = gdb.execute(f"monitor info {name} {cpu} {count}", to_string=True)
    except gdb.error as error:
        raise gdb.GdbError(f"{name}: {error}") from None
    lines = text.splitlines()
    if text.startswith("Error: "):
        raise gdb.GdbError(f"{name}: " + lines[0][len("Error: "):])
    if not text.startswith("CPU "):
        raise gdb.GdbError(f'{name}: this target has no "monitor info {name}". '
                           "Is it a QEMU without BRBE?")
    return lines


def printable(text: str) -> str:
    """Escapes what a terminal might obey, since the guest chose its names."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def describe_place(address: str) -> str:
    """Returns " in SYMBOL at FILE:LINE", or as much of it as gdb knows."""
    text = ""
    symbol = SYMBOL.match(gdb.execute(f"info symbol {address}", to_string=True))
    if symbol:
        text += f" in {symbol[1]}" + (f"+{symbol[2]}" if symbol[2] else "")
    place = gdb.find_pc_line(int(address, 16))
    if place.symtab and place.line:
        text += f" at {place.symtab.filename}:{place.line}"
    return printable(text)


def describe_address(address: str) -> str:
    if address == "-":
        return "(not recorded)"
    return address + describe_place(address)


def name_address(address: str) -> str:
    place = describe_place(address)
    return place[len(" in "):] if place.startswith(" in ") else address + place


def describe_record(record):
    facts = [record["type"]]
    if record["el"] != "-":
        facts.append(f"EL{record['el']}")
    if record["cycles"] != "-":
        unit = "cycle" if record["cycles"] == "1" else "cycles"
        facts.append(f"{record['cycles']} {unit}")
    if record["prediction"] == "M":
        facts.append("mispredicted")
    instruction = f": {record['instruction']}" if record["instruction"] else ""
    return (f"#{record['index']:<2} {', '.join(facts)}{instruction}\n"
            f"    from {describe_address(record['source'])}\n"
            f"    to   {describe_address(record['target'])}\n")


def parse_count(name: str, argument: str) -> int | None:
    if not argument:
        return None
    if not re.fullmatch(r"0*[1-9][0-9]*", argument):
        raise gdb.GdbError(f'{name}: "{argument}" is not a number of records.')
    return int(argument)


class BrbeCommand(gdb.Command):
    """Print the current CPU's branch records, newest first.
Usage: brbe [COUNT]

With COUNT, print only that many. "thread apply all brbe" covers every CPU,
and "monitor info brbe" shows the controls too. The guest is left as it is.
Cycles and mispredictions come from a model, not from any real core."""

    def __init__(self):
        super().__init__("brbe", gdb.COMMAND_STACK, gdb.COMPLETE_NONE)

    def invoke(self, argument, from_tty):
        self.dont_repeat()
        count = parse_count("brbe", argument)
        lines = query_monitor("brbe")
        records = list(filter(None, map(RECORD.fullmatch, lines)))
        gdb.write(lines[0] + "\n")
        if not records:
            gdb.write("No records.\n")
        for record in records[:count]:
            gdb.write(describe_record(record))


class HistoryCommand(gdb.Command):
    """Print how the current CPU got here, oldest first, with loops folded.
Usage: branch-history [COUNT]

COUNT is the number of branches, 40 by default. QEMU's -cpu needs
branch-history=N. The guest is left as it is."""

    def __init__(self) -> None:
        super().__init__("branch-history", gdb.COMMAND_STACK, gdb.COMPLETE_NONE)

    def invoke(self, argument: str, from_tty: bool) -> None:
        self.dont_repeat()
        count = parse_count("branch-history", argument)
        for line in query_monitor("branch-history", str(count or "")):
            if transfer := TRANSFER.fullmatch(line):
                line = (f"{transfer['start']}{name_address(transfer['source'])}"
                        f" -> {name_address(transfer['target'])}"
                        f"{transfer['syndrome']}")
            gdb.write(line + "\n")


BrbeCommand()
HistoryCommand()
# Leave no compiled files beside the source, which may be installed.
sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).parent))
for part in ("brbe_entry_nops", "brbe_modules", "brbe_signed_frames"):
    importlib.import_module(part)
