# SPDX-License-Identifier: GPL-2.0-or-later
# Each test runs the page of the same name in docs/recipes/.

foreach name : ['bpf', 'ci', 'drop-in', 'rr', 'uefi']
  test('recipe-' + name, files(name + '.sh'), env: test_env, protocol: 'tap',
       depends: brbe_vm, suite: 'recipes', timeout: 900)
endforeach

foreach name : ['autofdo', 'bolt', 'disk-image', 'driver', 'kselftests',
                'kunit', 'old-kernels', 'snapshot', 'tf-a', 'virtme-ng']
  test('recipe-' + name, files(name + '.sh'), env: test_env, protocol: 'tap',
       depends: [brbe_vm, check_records], suite: ['recipes', 'full'],
       timeout: 3600)
endforeach
