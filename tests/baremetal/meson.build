# SPDX-License-Identifier: GPL-2.0-or-later
# Programs that run on the virt board with no operating system and print TAP.

cross_gcc = find_program('aarch64-linux-gnu-gcc')
cross_objcopy = find_program('aarch64-linux-gnu-objcopy')
run_guest = find_program('run-guest')

# baremetal_compile.process(SOURCES) gives objects, for C and assembly alike.
baremetal_compile = generator(
  cross_gcc,
  output: '@PLAINNAME@.o',
  depfile: '@PLAINNAME@.d',
  arguments: ['-std=gnu11', '-O2', '-g', '-Wall', '-Wextra', '-Werror',
              '-D_GNU_SOURCE',
              '-Wno-unused-parameter', '-march=armv8.8-a+sve', '-ffreestanding',
              '-fno-pie', '-fno-stack-protector', '-mgeneral-regs-only',
              '-mstrict-align', '-mbranch-protection=none',
              '-fno-tree-loop-distribute-patterns',
              '-I', meson.current_source_dir() / 'runtime',
              '-I', meson.current_source_dir(),
              '@EXTRA_ARGS@',
              '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@'])

baremetal_runtime = custom_target(
  'baremetal-runtime',
  input: baremetal_compile.process(
    'runtime/start.S', 'runtime/vectors.S', 'runtime/cpu.c',
    'runtime/exception.c', 'runtime/gic.c', 'runtime/mmu.c',
    'runtime/semihosting.c', 'runtime/string.c', 'runtime/tap.c'),
  output: 'runtime.o',
  command: [cross_gcc, '-r', '-nostdlib', '@INPUT@', '-o', '@OUTPUT@'])

# The command of a custom_target whose inputs are objects.
baremetal_link = [cross_gcc, '-nostdlib', '-static', '-no-pie',
                  '-Wl,--build-id=none,-z,noexecstack',
                  '-T', files('runtime/link.ld'),
                  baremetal_runtime, '@INPUT@', '-o', '@OUTPUT@']

long_blocks = ['-global', 'arm-cpu.x-hot-runs=0']

# Ways to run the same test, which must not change its result.
baremetal_modes = {
  'plain': [],
  'one-insn': ['-accel', 'tcg,one-insn-per-tb=on'],
  'icount': ['-icount', 'shift=0'],
  'turns': ['-accel', 'tcg,turns=on', '-icount', 'shift=0'],
  'long-blocks': long_blocks,
  'no-speed-ups': ['-global', 'arm-cpu.speed-ups=off'],
  # On qemu-debug, which checks TCG's ops and the TB flags, under sanitizers
  'debug': [],
}
every_mode = ['plain', 'one-insn', 'icount', 'turns', 'long-blocks',
              'no-speed-ups']

# Name: sources. Each becomes NAME.elf.
baremetal_programs = {
  'runtime-test': files('runtime-test.c'),
}

# Name: more objects to link with that program.
baremetal_libraries = {}

# Each entry makes one test for each of its levels and modes. Keys:
#   program   a name from baremetal_programs
#   name      of the test; default: the program's
#   levels    arguments of run-guest; default: ['el1']
#   modes     names from baremetal_modes; default: ['plain']
#   cpu       default: 'max,brbe=on'
#   args      more options for QEMU
#   image     true to load it as QEMU loads Linux; default: as an ELF file
#   alone     true if its vCPUs need the host's CPUs to themselves
#   suite     default: ['baremetal']
#   timeout   in seconds; default: 180
baremetal_tests = [
  {'program': 'runtime-test', 'levels': ['el1', 'el2', 'el3', 'el3-no-el2'],
   'cpu': 'max', 'args': ['-append', 'number=0x1f']},
]

# QEMU's source is not there yet when this file is read.
qemu_plugin_header = custom_target(
  'qemu-plugin.h',
  output: 'qemu-plugin.h',
  command: ['cp', '-p', meson.project_build_root() /
            'qemu/src/include/plugins/qemu-plugin.h', '@OUTPUT@'],
  depends: qemu_tree)

subdir('trace')
subdir('brbe')
subdir('pmu')
subdir('check')
subdir('strict')
subdir('right-drivers')
subdir('oracle')
subdir('spe')
subdir('ete')
subdir('accesses')
subdir('speed')
subdir('host')
subdir('translation')
subdir('memory')

baremetal_elf = {}
foreach name, sources : baremetal_programs
  baremetal_elf += {
    name: custom_target(name + '.elf',
                        input: [baremetal_compile.process(sources),
                                baremetal_libraries.get(name, [])],
                        output: name + '.elf',
                        command: baremetal_link,
                        build_by_default: true),
  }
endforeach

on_debug_env = test_env + {
  'QEMU': qemu_debug.full_path(),
  'ASAN_OPTIONS': 'detect_leaks=0',
  'UBSAN_OPTIONS': 'halt_on_error=1',
}
foreach entry : baremetal_tests
  name = entry.get('name', entry['program'])
  program = baremetal_elf[entry['program']]
  if entry.get('image', false)
    program = custom_target(name + '.bin',
                            input: program,
                            output: name + '.bin',
                            command: [cross_objcopy, '-O', 'binary', '@INPUT@',
                                      '@OUTPUT@'],
                            build_by_default: true)
  endif
  foreach levels : entry.get('levels', ['el1'])
    foreach mode : entry.get('modes', ['plain'])
      test('-'.join([name, levels, mode]),
           run_guest,
           args: [program, levels, entry.get('cpu', 'max,brbe=on'),
                  baremetal_modes[mode], entry.get('args', [])],
           env: mode == 'debug' ? on_debug_env : qemu_env,
           depends: mode == 'debug' ? qemu_debug : qemu,
           protocol: 'tap',
           suite: entry.get('suite', ['baremetal']),
           is_parallel: not entry.get('alone', false),
           timeout: entry.get('timeout', 180))
    endforeach
  endforeach
endforeach

test('speed-like-stock', find_program('speed/like-stock'),
     args: [baremetal_elf['speed-signatures'], baremetal_elf['speed-masks']],
     env: qemu_env + stock_env, depends: [qemu, qemu_stock],
     protocol: 'tap', suite: 'baremetal', timeout: 180)

test('host-like-stock', find_program('host/like-stock'),
     args: baremetal_elf['host-vectors'],
     env: qemu_env + stock_env, depends: [qemu, qemu_stock],
     protocol: 'tap', suite: 'baremetal', timeout: 180)

test('speed-long-blocks', find_program('speed/long-blocks'),
     args: baremetal_elf['speed-shapes'],
     env: qemu_env, depends: qemu,
     protocol: 'tap', suite: 'baremetal', timeout: 180)

test('speed-outside', find_program('speed/outside'),
     args: [baremetal_elf['speed-lazy-flags'],
            baremetal_elf['speed-overflow-steps']],
     env: qemu_env, depends: qemu,
     protocol: 'tap', suite: 'baremetal', timeout: 180)

test('pmu-compare-runs', find_program('pmu/compare-runs'),
     args: [baremetal_elf['pmu-identity'], baremetal_elf['pmu-predictor'],
            baremetal_elf['pmu-registers']],
     env: qemu_env + stock_env, depends: [qemu, qemu_stock],
     protocol: 'tap', suite: 'baremetal', timeout: 180)

test('memory-compare-runs', find_program('memory/compare-runs'),
     args: [baremetal_elf['memory-random'], cache_plugin],
     env: qemu_env + stock_env, depends: [qemu, qemu_stock],
     protocol: 'tap', suite: 'baremetal', timeout: 600)
