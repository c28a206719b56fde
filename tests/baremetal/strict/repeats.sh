#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The strict machine follows its seed, through migration and replay too.
# shellcheck source=tests/baremetal/strict/common.sh
. "$BRBE_SOURCE/tests/baremetal/strict/common.sh"

random=profile-sync=random,profile-unknown=random,pmu-skid=30

for name in change_bank retype_then_enable no_dsb; do
    drive faulty $name $random -seed 1
    first=$results
    like "$name is right at times and wrong at others" "$first" 'rW|Wr'
    drive faulty $name $random -seed 1 -accel tcg,one-insn-per-tb=on
    is "the same seed repeats that" "$results" "$first"
    drive faulty $name $random -seed 2
    not_ok "another does not" test "$results" = "$first"

    drive faulty $name $random -icount shift=0,rr=record,rrfile=run
    first=$results
    drive faulty $name $random -icount shift=0,rr=replay,rrfile=run
    is "a replay repeats it with no seed" "$results" "$first"
done

# migrates faulty|mended DRIVER PROPERTIES: stops the driver at its use, before
# the cause has taken effect, and lets a QEMU with another seed go on.
migrates() {
    local options=(-M "virt,gic-version=3" -cpu "$CPU,profile-check=on,$3"
        -nodefaults -display none -semihosting -kernel "$1.elf" -append "$2")
    local whole

    drive "$1" "$2" "profile-check=on,$3" -seed 1
    whole=$results$err
    rm -f state
    timeout 60 gdb-multiarch -nx -batch -ex "target remote | \"\$QEMU\" \
        ${options[*]@Q} -seed 1 -serial null \
        -global migration.store-global-state=off -S -gdb stdio" \
        -ex "hbreak *$use" -ex continue \
        -ex 'monitor migrate -d "exec:cat >partial && mv partial state"' \
        -ex 'shell until [ -e state ]; do sleep 0.1; done' -ex kill >gdb.log 2>&1
    run timeout 60 "$QEMU" "${options[@]}" -seed 2 -serial stdio \
        -incoming file:state </dev/null
    note_results
    is "$1 $2 goes on the same after migration, with $3" "$results$err" "$whole"
}

for name in change_bank invalidate_then_read disable_then_read no_dsb \
    no_isb_after_dsb; do
    migrates faulty $name profile-sync=late
    migrates faulty $name $random
done
migrates mended disable_then_drain profile-sync=late
migrates faulty switch_task profile-sync=early
for name in trust_enables first_filter_then_enable trust_records trust_count \
    inject_twice trust_pointer; do
    migrates faulty "$name times=1" profile-unknown=random
done
migrates faulty trust_freeze pmu-skid=30

tap_done
