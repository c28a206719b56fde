# SPDX-License-Identifier: GPL-2.0-or-later
# Read by QEMU's build, where this directory is target/arm/brbe.

arm_stubs_ss.add(files('stubs.c'))

if 'CONFIG_TCG' in config_all_accel
  arm_common_system_ss.add(
    decodetree.process('isa/classify.decode',
                       extra_args: '--static-decode=decode_classify'),
    capstone)
  arm_common_system_ss.add(files(
    'units.c',
    'vmstate.c',
    'brbe/check.c',
    'brbe/cpregs.c',
    'brbe/record.c',
    'brbe/unit.c',
    'brbe/vmstate.c',
    'core/clock.c',
    'core/context.c',
    'core/exception.c',
    'core/lifecycle.c',
    'core/props.c',
    'core/report.c',
    'core/update.c',
    'isa/classify.c',
    'model/unit.c',
    'monitor/disassemble.c',
    'monitor/hmp.c',
    'monitor/qmp.c',
    'monitor/source.c',
    'pmu/access.c',
    'pmu/counters.c',
    'pmu/cpregs.c',
    'pmu/identity.c',
    'pmu/interrupt.c',
    'pmu/unit.c',
    'spe/address.c',
    'spe/buffer.c',
    'spe/cpregs.c',
    'spe/interval.c',
    'spe/sample.c',
    'spe/unit.c',
    'tcg/gen-access.c',
    'tcg/gen-branch.c',
    'tcg/gen-jump.c',
    'tcg/gen-tb.c',
    'tcg/helpers.c',
  ))
endif
