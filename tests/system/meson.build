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
foreach name : ['stub', 'rounds']
  guest = custom_target(
    name + '.bin',
    input: baremetal_compile.process('../qtest/guest' / name + '.S'),
    output: name + '.bin',
    command: [objcopy, '-O', 'binary', '@INPUT@', '@OUTPUT@'],
    build_by_default: true)
  qtest_env += {'BRBE_' + name.to_upper(): guest.full_path()}
endforeach

# Unlike -p, --run-prefix reaches the tests in nested groups.
foreach group : ['access', 'registers', 'properties', 'state', 'streams',
                 'fuzz']
  test('qtest-' + group,
       find_program('env'),
       args: [qtest_programs['brbe-qtest'].full_path(),
              '--run-prefix', '/' + group],
       env: qtest_env,
       protocol: 'tap',
       suite: ['system', 'qtest'],
       timeout: 900)
endforeach

test('qemu-arm-cpu-features',
     find_program('qemu-qtest'),
     args: qtest_programs['arm-cpu-features'].full_path(),
     env: test_env,
     protocol: 'tap',
     suite: 'system',
     timeout: 300)

test('qemu-tcg-tests',
     find_program('qemu-tcg-tests'),
     env: test_env,
     protocol: 'tap',
     suite: 'system',
     timeout: 900)
