# SPDX-License-Identifier: GPL-2.0-or-later

guest_selftest = custom_target(
  'guest-selftest',
  input: files('case.c', 'event.c', 'guest-access.c', 'kvm-probes.c', 'main.c',
               'maze.c', 'samples.c', 'stacks.c', 'system.c', 'test-brbe.c',
               'test-counters.c', 'test-cpus.c', 'test-faults.c', 'test-kvm.c',
               'test-pmu.c', 'test-refusals.c', 'test-spe.c', 'test-sysfs.c',
               'test-trace.c', 'test-user.c', 'trace-packets.c', 'traces.c',
               'vcpu.c'),
  depend_files: files('case.h', 'event.h', 'groups.h', 'guest-access.h',
                      'kvm-probes.h', 'maze.h', 'samples.h', 'stacks.h',
                      'system.h', 'trace-packets.h', 'traces.h', 'vcpu.h'),
  output: 'guest-selftest',
  command: [guest_gcc, '-static'])
