# SPDX-License-Identifier: GPL-2.0-or-later
# Tests under Debian's unmodified kernel.

checker_library = static_library('checker', 'checker/disassembly.c',
                                 'checker/verdict.c', dependencies: glib)
check_records = executable('check-records', 'checker/check-records.c',
                           link_with: checker_library, dependencies: glib)
check_spe = executable('check-spe', 'checker/check-spe.c',
                       link_with: checker_library, dependencies: glib)

guest_cc = [find_program('aarch64-linux-gnu-gcc'), '-static', '-o', '@OUTPUT@',
            '@INPUT@']

kvm_monitor = custom_target(
  output: 'kvm-monitor',
  input: ['guest/kvm-monitor.c', 'guest/kvm-guest.S'],
  depend_files: ['guest/kvm-entries.h', 'guest/kvm-guest.h'],
  command: [guest_cc, '-O2', '-Wall', '-Wextra', '-Werror'],
  build_by_default: true)

workloads = [
  custom_target(output: 'copier', input: 'guest/copier.c',
                command: [guest_cc, '-O2', '-Wall', '-Wextra', '-Werror'],
                build_by_default: true),
  custom_target(output: 'walks', input: 'guest/walks.c',
                command: [guest_cc, '-O2', '-Wall', '-Wextra', '-Werror'],
                build_by_default: true),
]
# A workload that runs beside another program is linked clear of its addresses.
foreach name, how : {
  'page-faults': ['page-faults'],
  'four-instructions': ['four-instructions'],
  'svc-loop': ['svc-loop'],
  'two-loops': ['two-loops', '-DROUNDS=1000000'],
  'few-loops': ['two-loops', '-DROUNDS=10000'],
  'long-block': ['long-block', '-DROUNDS=50000', '-Wl,-Ttext=0x1000000'],
  'endless-block': ['long-block', '-DROUNDS=0', '-Wl,-Ttext=0x1000000'],
}
  flags = []
  foreach i : range(1, how.length())
    flags += how[i]
  endforeach
  workloads += custom_target(output: name,
                             input: 'guest' / how[0] + '.S',
                             depend_files: 'guest/workload.h',
                             command: [guest_cc, '-nostdlib', flags],
                             build_by_default: true)
endforeach
alias_target('linux-test-programs', check_records, check_spe, kvm_monitor,
             workloads)

oldest = 'pmu-version=v3p5,spe-version=v1p2'
uefi = '/usr/share/qemu-efi-aarch64/QEMU_EFI.fd'

# Each boot: [brbe-vm's options, cases].
boots = {
  'el1': [[], 'profile disassembly kernel-symbols'],
  'pmu': [[], 'skid branch-events keeps-sampling libperf plain-stat'],
  'short-periods': [[], 'short-periods'],
  'four-cpus': [
    ['--cpus', '4', '--cpu-opts', 'brbe-records=32'],
    'profile true-counts'],
  'four-threads': [['--host-time', '--cpus', '4'], 'profile true-counts'],
  'secure': [
    ['--el3', '--cpus', '2', '--cpu-opts', 'branch-predictor=dynamic'],
    'profile'],
  'vhe': [['--el2', 'vhe', '--el3'], 'profile kvm'],
  'nvhe': [['--el2', 'nvhe', '--cpu-opts', 'brbe-records=16'], 'profile kvm'],
  'brbe-off': [['--cpu-opts', 'brbe=off'], 'refusal'],
  'spe': [[], 'spe-records spe-spread spe-tools'],
  'trace-vhe': [['--el2', 'vhe', '--cpus', '2'], 'trace-modes trace-branches'],
  'trace-nvhe': [['--el2', 'nvhe', '--strict'], 'trace-modes trace-branches'],
  'memory': [['--cpu-opts', 'memory-model=on'], 'memory-counts memory-samples'],
  'insn-counter': [['--cpu-opts', 'pmu-num-counters=0'], 'insn-counter'],
  'mixed': [['--cpus', '2', '--cpu-opts', 'brbe-cpu-mask=2'], 'mixed-cpus'],
}
long_boots = {
  'oldest-vhe': [
    ['--el2', 'vhe', '--el3', '--cpu-opts', oldest],
    'profile kvm libperf spe-records'],
  'oldest-nvhe': [
    ['--el2', 'nvhe', '--cpu-opts', oldest], 'profile kvm libperf'],
  'mixed-acpi': [
    ['--cpus', '2', '--cpu-opts', 'brbe-cpu-mask=1', '--firmware', uefi],
    'mixed-cpus'],
  'brstack-el1': [[], 'linux-brstack'],
  'spe-acpi': [
    ['--cpus', '2', '--el2', 'vhe', '--firmware', uefi],
    'spe-records profile'],
  'trace-acpi': [['--cpus', '2', '--firmware', uefi], 'trace-modes'],
  'trace-threads': [['--host-time', '--cpus', '4'], 'trace-modes'],
  'protected': [
    ['--el2', 'protected', '--cpu-opts', 'brbe-records=8'],
    'profile kvm'],
  'data-symbol': [['--cpu-opts', 'memory-model=on'], 'data-symbol'],
  'brstack-with-symbols': [[], 'kernel-symbols linux-brstack'],
  'spe-scripts': [[], 'linux-spe'],
  # The storm tests QEMU's threads, and lasts a set time on the host's clock.
  'storm': [
    ['--host-time', '--cpus', '8', '--memory', '2G',
     '--qemu-opts', '-pidfile qemu.pid -accel tcg,tb-size=64'],
    'storm profile'],
}

# Under --strict, each of these with five seeds: [options, more for brstack]
strict_machines = {
  'el1': [[], ['--cpu-opts', 'profile-unknown=ones']],
  'vhe': [['--el2', 'vhe', '--el3'], []],
  'nvhe': [['--el2', 'nvhe'], []],
}
selftests = {
  'pseudo-nmi': ['--el2', 'vhe', '--append', 'irqchip.gicv3_pseudo_nmi=1'],
  'protected': ['--el2', 'protected', '--cpu-opts', 'brbe-records=8'],
  'random': ['--el2', 'nvhe', '--cpu-opts', 'profile-sync=random'],
  'forgiving': ['--host-time', '--cpu-opts',
                'profile-sync=early,profile-unknown=zero,pmu-skid=0'],
  'oldest-nvhe-1': ['--el2', 'nvhe', '--el3', '--cpu-opts', oldest],
  'oldest-vhe': ['--el2', 'vhe', '--cpu-opts', oldest],
  'oldest-el1': ['--cpu-opts', oldest],
  'memory-vhe-1': ['--el2', 'vhe', '--cpu-opts', 'memory-model=on'],
  'memory-nvhe': ['--el2', 'nvhe', '--el3', '--cpu-opts',
                  oldest + ',memory-model=on'],
  'brbe-on-first': ['--el2', 'nvhe', '--cpu-opts', 'brbe-cpu-mask=1'],
  'brbe-on-second': ['--el2', 'vhe', '--cpu-opts', 'brbe-cpu-mask=2'],
  'power-down': ['--cpu-opts', 'profile-power-down=on'],
  'power-down-trace': ['--cpu-opts',
                       'profile-power-down=on,profile-unknown=zero'],
  # Before PMUv3p5, Linux chains two counters. A second -cpu replaces the first.
  'chained': ['--qemu-opts',
              '-cpu cortex-a57,pmu-exact=on,profile-check=on,' +
              'profile-unknown=random,profile-sync=late,pmu-skid=32'],
}
foreach name, machine : strict_machines
  foreach seed : ['1', '2', '3', '4', '5']
    options = machine[0] + ['--seed', seed]
    brstack = {
      f'brstack-strict-@name@-@seed@':
        [options + ['--strict'] + machine[1], 'linux-brstack'],
    }
    if seed == '1'
      boots += brstack
    else
      long_boots += brstack
    endif
    selftests += {f'@name@-@seed@': options}
  endforeach
endforeach
foreach name, options : selftests
  suites = name.endswith('-1') ? ['linux'] : ['linux', 'full']
  test('selftest-' + name, find_program('selftest'), args: options,
       suite: suites + (name == 'el1-1' ? ['quick'] : []),
       depends: launcher, env: test_env, protocol: 'tap',
       # pseudo-nmi builds a kernel first.
       timeout: name == 'pseudo-nmi' ? 3600 : 1200)
endforeach

covered_machines = []
foreach name, options : selftests
  if name.endswith('-1') or '--seed' not in options
    covered_machines += ';'.join(options)
  endif
endforeach
test('selftest-coverage', find_program('selftest-coverage'),
     args: covered_machines, suite: ['linux', 'full'], depends: launcher,
     env: test_env, protocol: 'tap', timeout: 3600)

linux_programs = [check_records, check_spe, kvm_monitor, workloads]
foreach name, boot : boots + long_boots
  test('linux-' + name, find_program('run-cases'),
       args: [boot[0], '--', boot[1].split()],
       suite: name in long_boots ? ['linux', 'full'] : ['linux'],
       is_parallel: name != 'storm',
       depends: [launcher, linux_programs], env: test_env, protocol: 'tap',
       timeout: 2400)
endforeach
test('linux-migration', find_program('test-migration'), suite: 'linux',
     depends: [qemu, linux_programs], env: qemu_env, protocol: 'tap',
     timeout: 2400)
test('linux-icount', find_program('test-icount'), suite: 'linux',
     depends: [qemu, qemu_stock, linux_programs], env: qemu_env + stock_env,
     protocol: 'tap', timeout: 2400)
