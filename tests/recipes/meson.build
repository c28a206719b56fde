# SPDX-License-Identifier: GPL-2.0-or-later
# Each test runs the page of the same name in docs/recipes/.

foreach name : ['bpf', 'ci', 'drop-in', 'flaky', 'rr', 'uefi']
  test('recipe-' + name, files(name + '.sh'), env: test_env, protocol: 'tap',
       depends: launcher, suite: 'recipes', timeout: 900)
endforeach

# Its two vCPUs have to run at the same time.
test('recipe-false-sharing', files('false-sharing.sh'), env: test_env,
     protocol: 'tap', depends: launcher, suite: 'recipes', is_parallel: false,
     timeout: 900)

foreach name : ['autofdo', 'bolt', 'disk-image', 'driver', 'kexec',
                'kselftests', 'kunit', 'kvm-guest', 'module', 'old-kernels',
                'patch-coverage', 'snapshot', 'syscall-cost', 'tf-a',
                'virtme-ng']
  test('recipe-' + name, files(name + '.sh'), env: test_env, protocol: 'tap',
       depends: [launcher, name == 'autofdo' ? check_records : []],
       suite: ['recipes', 'full'], timeout: 3600)
endforeach
