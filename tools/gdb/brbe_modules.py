# SPDX-License-Identifier: GPL-2.0-or-later
"""Gives gdb the symbols of each module as Linux loads it. The module's file is
taken from the guest's memory, so it is always the build that runs, wherever it
came from. Only ELF's structures are read: the kernel needs no types."""

from __future__ import annotations

import re
import struct
import tempfile
from pathlib import Path
from typing import Callable, NamedTuple

import gdb

from brbe_entry_nops import function_start

SECTION = struct.Struct("<IIQQQQIIQQ")
ADDRESS_IN_SECTION = 16
SHF_ALLOC = 2
SHT_NOBITS = 8
MAX_FILE_SIZE = 1 << 30
# The guest chose the names, and they go into gdb's commands.
SAFE_NAME = re.compile(r"[\w.][\w.-]*", re.ASCII)


class Section(NamedTuple):
    name_offset: int
    type: int
    flags: int
    address: int
    offset: int
    size: int


class Module(NamedTuple):
    path: Path
    places: dict[str, range]


directory = tempfile.TemporaryDirectory(prefix="brbe-gdb-")
loading: dict[int, bytearray] = {}
modules: dict[str, Module] = {}
traps: list[gdb.Breakpoint] = []


def read(address: int, size: int) -> bytes:
    if size > MAX_FILE_SIZE:
        raise gdb.MemoryError("the module is damaged")
    return bytes(gdb.selected_inferior().read_memory(address, size))


def section_table(file: bytes) -> range:
    offset, count = struct.unpack_from("<Q12xH", file, 40)
    return range(offset, offset + count * SECTION.size, SECTION.size)


def read_sections(start: int) -> list[Section]:
    table = section_table(read(start, 64))
    data = read(start + table.start, table.stop - table.start)
    return [Section(*fields[:6]) for fields in SECTION.iter_unpack(data)]


def copy_file(start: int) -> None:
    """Linux has checked the file at start, and changed only its addresses."""
    table = section_table(read(start, 64))
    ends = [s.offset + s.size for s in read_sections(start)
            if s.type != SHT_NOBITS]
    file = loading[start] = bytearray(read(start, max(table.stop, *ends)))
    for entry in table:
        struct.pack_into("<Q", file, entry + ADDRESS_IN_SECTION, 0)


def add(name: str, module: Module) -> None:
    modules[name] = module
    places = "".join(f" -s {section} {place.start:#x}"
                     for section, place in module.places.items())
    gdb.execute(f'add-symbol-file "{module.path}"{places}', to_string=True)


def make_room(new_name: str, places: dict[str, range]) -> None:
    """Linux reuses the memory of old modules, and of any module's init code."""
    for name, old in list(modules.items()):
        lost = [section for section, a in old.places.items()
                if any(a.start < b.stop and b.start < a.stop
                       for b in places.values())]
        if lost or name == new_name:
            gdb.execute(f'remove-symbol-file "{modules.pop(name).path}"')
            if name != new_name and all(s.startswith(".init") for s in lost):
                add(name, Module(old.path, {
                    section: place for section, place in old.places.items()
                    if not section.startswith(".init")}))


def load_symbols(start: int) -> None:
    """The file at start now has its sections' final addresses."""
    file = loading.pop(start, None)
    if file is None:
        return
    sections = read_sections(start)
    names = sections[struct.unpack_from("<H", file, 62)[0]].offset
    named = {file[names + s.name_offset:file.index(0, names + s.name_offset)]
             .decode("latin-1"): s for s in sections}
    # The name in struct module follows its state and its list.
    this_module = named[".gnu.linkonce.this_module"].offset + 24
    name = file[this_module:file.index(0, this_module)].decode("latin-1")
    name = name if SAFE_NAME.fullmatch(name) else "module"
    places = {section: range(s.address, s.address + s.size)
              for section, s in named.items()
              if s.flags & SHF_ALLOC and s.size and SAFE_NAME.fullmatch(section)
              and section not in (".symtab", ".strtab")}
    make_room(name, places)
    # gdb would take a file of the same name and date for the one that it has.
    path = Path(tempfile.mkdtemp(dir=directory.name), f"{name}.ko")
    path.write_bytes(file)
    add(name, Module(path, places))


class Trap(gdb.Breakpoint):
    """Calls an action with a function's first argument, and goes on."""

    def __init__(self, address: int, action: Callable[[int], None]) -> None:
        super().__init__(f"*{address:#x}", internal=True)
        self.action = action

    def stop(self) -> bool:
        try:
            self.action(int(gdb.newest_frame().read_register("x0")) % 2**64)
        except (gdb.error, LookupError, ValueError, OSError) as error:
            gdb.write(f"brbe: a module's symbols were not loaded: {error}\n")
        return False


def entries_of(function: str) -> set[int]:
    """The weak definition stays in the debugging information, so take all."""
    starts = (function_start(place.pc) for place in gdb.decode_line(function)[1])
    return {int(gdb.parse_and_eval(f"(unsigned long)&{function}")),
            *(start for start in starts if start is not None)}


def set_traps(_event: object = None) -> None:
    if traps:
        return
    try:
        places = [(entry, action) for function, action in (
                      ("module_frob_arch_sections", copy_file),
                      ("module_finalize", load_symbols))
                  for entry in entries_of(function)]
    except gdb.error:
        return
    traps.extend(Trap(*place) for place in places)
    # So that a breakpoint may name a module that is not yet loaded
    gdb.execute("set breakpoint pending on")


set_traps()
gdb.events.new_objfile.connect(set_traps)
