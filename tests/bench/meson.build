# SPDX-License-Identifier: GPL-2.0-or-later
# The programs that tools/bench times. Nothing here asserts on time.

bench_elf = custom_target(
  'baremetal.elf',
  input: baremetal_compile.process('baremetal-main.c', 'workloads.c'),
  output: 'baremetal.elf',
  command: baremetal_link,
  build_by_default: true)

bench_workload = custom_target(
  'workload',
  input: ['linux-main.c', 'workloads.c', 'kernel-jobs.c', 'kvm-jobs.c',
          'kvm-guest.S', 'numeric-jobs.c'],
  depend_files: ['workloads.h', 'linux-jobs.h', 'kvm-guest.h'],
  output: 'workload',
  command: [cross_gcc, '-O2', '-g', '-Wall', '-Werror', '-static', '@INPUT@',
            '-lm', '-o', '@OUTPUT@'],
  build_by_default: true)

# Built on request, since its header exists only once QEMU has been built.
shared_module('last-branches', 'plugin.c',
              c_args: ['-Wno-unused-parameter',
                       '-I' + meson.project_build_root()
                       / 'qemu/src/include/plugins'],
              dependencies: glib,
              build_by_default: false)

test('same-ops', find_program('same-ops'),
     args: [bench_elf.full_path(), baremetal_elf['runtime-test'].full_path(),
            baremetal_elf['pmu-selected'].full_path()],
     env: qemu_env + stock_env,
     depends: [qemu, qemu_stock, bench_elf, baremetal_elf['runtime-test'],
               baremetal_elf['pmu-selected']],
     suite: 'bench', protocol: 'tap', timeout: 180)
