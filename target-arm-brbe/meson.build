# SPDX-License-Identifier: GPL-2.0-or-later
# Read by QEMU's build, where this directory is target/arm/brbe.

arm_stubs_ss.add(files('stubs.c'))

if 'CONFIG_TCG' in config_all_accel
  arm_common_system_ss.add(files(
    'check.c',
    'cpregs.c',
    'exception.c',
    'profile.c',
    'props.c',
    'record.c',
    'vmstate.c',
    'monitor/hmp.c',
    'monitor/qmp.c',
    'monitor/source.c',
    'pmu/counters.c',
    'pmu/predictor.c',
    'spe/buffer.c',
    'spe/cpregs.c',
    'spe/sample.c',
    'tcg/gen-branch.c',
    'tcg/gen-clock.c',
    'tcg/gen-jump.c',
    'tcg/gen-operation.c',
  ), capstone)
endif
