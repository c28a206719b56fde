# SPDX-License-Identifier: GPL-2.0-or-later
# Annotated code, and the rules that say what BRBE and the PMU make of it.

trace_library = custom_target(
  'baremetal-trace',
  input: baremetal_compile.process(
    'aarch32.S', 'branches.S', 'instructions.S', 'levels.S', 'catalogue.c',
    'probe-entry.S', 'probe.c',
    'bank.S', 'buffer.c', 'expect-records.c',
    'counters.c', 'expect-counts.c'),
  output: 'trace.o',
  command: [cross_gcc, '-r', '-nostdlib', '@INPUT@', '-o', '@OUTPUT@'])
