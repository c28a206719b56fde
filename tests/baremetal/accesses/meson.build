# SPDX-License-Identifier: GPL-2.0-or-later
# Checks loads, stores and their addresses against what a TCG plugin sees.

accesses_plugin = shared_module('accesses-plugin', 'plugin.c',
                                qemu_plugin_header,
                                include_directories: '..',
                                c_args: '-Wno-unused-parameter',
                                dependencies: glib)

baremetal_programs += {
  'accesses': files('sweep.c', 'judge.c', 'vectors.S', '../spe/decode.c'),
}
baremetal_tests += [
  {'program': 'accesses', 'cpu': 'max,spe=on',
   'args': ['-plugin', accesses_plugin]},
  # With a second CPU, QEMU makes atomic accesses in helpers.
  {'program': 'accesses', 'name': 'accesses-memory',
   'cpu': 'max,spe=on,memory-model=on',
   'args': ['-plugin', accesses_plugin, '-smp', '2']},
]
