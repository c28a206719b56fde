#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Each barrier of the drivers becomes a NOP in turn. A report must name its
# function, unless harmless-barriers says why it does not matter.
# shellcheck source=tests/mutation/common.sh
. "$BRBE_SOURCE/tests/mutation/common.sh"

DRIVERS='/(arm_brbe|arm_pmuv3|arm_spe_pmu|nvhe/debug-sr|coresight-(trbe|etm4x-core))\.c:'
DRIVERS+='|/coresight-(trbe|self-hosted-trace)\.h:'
IMAGE=arch/arm64/boot/Image

# A line "FILE FUNCTION INSTRUCTION-NUMBER OFFSET..." for each barrier in the
# source, with the offset in the Image of each copy that the compiler made
list_barriers() {
    local text address instruction

    text=$(awk '$3 == "_text" { print $1 }' "$ORIGINAL/System.map")
    aarch64-linux-gnu-objdump -d --no-show-raw-insn "$ORIGINAL/vmlinux" |
        awk '$2 ~ /^(isb|dsb|psb|tsb)$/ { print $1, $2 }' | tr -d : >all
    cut -d ' ' -f 1 all | aarch64-linux-gnu-addr2line -f -e "$ORIGINAL/vmlinux" |
        paste - - | paste all - | grep -E "$DRIVERS" |
        while read -r address instruction function line _; do
            line=${line##*/}
            echo "${line/:/ } $function $instruction $((0x$address - 0x$text))"
        done | sort -k 1,1 -k 2,2n | awk '
            $1 $2 != last {
                printf "%s%s %s %s-%d", last ? "\n" : "", $1, $3, $4,
                    ++count[$3, $4]
                last = $1 $2
            }
            { printf " %s", $5 }
            END { print "" }'
}

# run_without OFFSET...
run_without() {
    local offset

    cp "$ORIGINAL/$IMAGE" "mutant/$IMAGE"
    for offset; do
        printf '\x1f\x20\x03\xd5' |
            dd of="mutant/$IMAGE" bs=1 seek="$offset" conv=notrunc status=none
    done
    selftest mutant --el2 nvhe "${options[@]}"
    [ "$status" != 0 ] || selftest mutant --el2 vhe "${options[@]}"
    [ "$status" != 0 ] || selftest mutant "${options[@]}" --selftest-only cpus \
        --cpu-opts profile-power-down=on,profile-unknown=zero
}

# The findings of the last run, each with its indented lines
reports() {
    awk '/^[^ ]/ { inside = /^profile-check: / } inside' <<<"$err"
}

mkdir -p "mutant/${IMAGE%/*}"
ln -s "$ORIGINAL"/{.config,System.map,vmlinux} mutant
list_barriers >barriers
options=(--cpu-opts profile-check=off)
run_without
is "the kernel passes as it is, with the checks off" "$status" 0
options=()
run_without
is "and with them on" "$status" 0

matter=0
while read -r file function barrier offsets; do
    name="$file $function $barrier"
    reason=$(sed -n "s/^$function $barrier  *//p" "$HERE/harmless-barriers")
    # Only these groups reach the trace drivers.
    options=()
    [[ $file != coresight* && $function != __trace_* ]] ||
        options=(--selftest-only "trace,kvm,cpus")
    # shellcheck disable=SC2086 # a list
    run_without $offsets
    if [ -n "$reason" ]; then
        is "$name is harmless, and passes: $reason" "$status" 0
        continue
    fi
    matter=$((matter + 1))
    like "$name is caught: $(catch)" "$status" '^(1|123)$'
    case "$function $barrier" in
    "trbe_drain_buffer dsb-1")
        # No rule watches a load from the buffer.
        is_caught "by its wrong results" trace:
        continue ;;
    # The function has only barriers, so the report names what follows it.
    "trbe_drain_buffer tsb-1") function=set_trbe_disabled ;;
    esac
    like "by a report that names the function" "$(reports)" \
        "^  .* in (__kvm_nvhe_)?$function\b"
done <barriers
ok "$matter barriers matter" test "$matter" -gt 0

declare -A group_of=([arm_pmuv3.c]=counts [arm_spe_pmu.c]=spe)
for file in "${!group_of[@]}"; do
    mapfile -t offsets < <(grep "^$file " barriers | cut -d ' ' -f 4- | xargs -n 1)
    options=()
    run_without "${offsets[@]}"
    like "$file with no barrier is reported" "$err" '^profile-check: '
    options=(--cpu-opts profile-check=off)
    run_without "${offsets[@]}"
    is_caught "and gives wrong results" "${group_of[$file]}:"
done

tap_done
