# SPDX-License-Identifier: GPL-2.0-or-later
# Tests that drive the emulator from outside: ours in tests/qtest, and QEMU's.

objcopy = find_program('aarch64-linux-gnu-objcopy')

# Only QEMU's own build can link a program with libqtest.
qtest_programs = {}
foreach path : ['tests/brbe/brbe-qtest', 'tests/qtest/arm-cpu-features']
  name = path.split('/')[-1]
  qtest_programs += {
    name: custom_target(name,
                        output: name,
                        command: [build_qemu, 'release', path, '@OUTPUT@'],
                        console: true,
                        build_always_stale: true,
                        build_by_default: true),
  }
endforeach

# The guests are position-independent, so they need no linking.
qtest_env = test_env
qtest_guests = []
foreach name : ['stub', 'rounds']
  guest = custom_target(
    name + '.bin',
    input: baremetal_compile.process('../qtest/guest' / name + '.S'),
    output: name + '.bin',
    command: [objcopy, '-O', 'binary', '@INPUT@', '@OUTPUT@'],
    build_by_default: true)
  qtest_env += {'BRBE_' + name.to_upper(): guest.full_path()}
  qtest_guests += guest
endforeach

# Unlike -p, --run-prefix reaches the tests in nested groups.
foreach group, emulators : {
  'access': [qemu_env, qemu],
  'registers': [qemu_env, qemu],
  'properties': [qemu_env + stock_env, [qemu, qemu_stock]],
  'state': [qemu_env, qemu],
  'streams': [qemu_env + stock_env + debug_env, [qemu, qemu_stock, qemu_debug]],
  'fuzz': [debug_env, qemu_debug],
  'shares': [debug_env, qemu_debug],
}
  test('qtest-' + group,
       find_program('env'),
       args: [qtest_programs['brbe-qtest'].full_path(),
              '--run-prefix', '/' + group],
       env: qtest_env + emulators[0],
       depends: [qtest_programs['brbe-qtest'], qtest_guests, emulators[1]],
       protocol: 'tap',
       suite: ['system', 'qtest'],
       timeout: 900)
endforeach

test('qemu-arm-cpu-features',
     find_program('qemu-qtest'),
     args: qtest_programs['arm-cpu-features'].full_path(),
     env: qemu_env,
     depends: [qemu, qtest_programs['arm-cpu-features']],
     protocol: 'tap',
     suite: 'system',
     timeout: 300)

test('qemu-tcg-tests',
     find_program('qemu-tcg-tests'),
     env: qemu_env,
     depends: qemu,
     protocol: 'tap',
     suite: 'system',
     timeout: 900)
