#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Profiles give the kernel its share, and name its functions.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

perf=$BRBE_SOURCE/tools/brbe-perf

# The kernel's part of the branches in perf.data, in tenths of a per cent.
sampled_share() {
    "$perf" script -F brstack | tr -s ' ' '\n' |
        awk -F / '/^0x/ { all++; kernel += length($1) == 18 }
            END { printf "%.0f", 1000 * kernel / all }'
}

# counted_share EVENT COMMAND...: the same, from exact counts.
counted_share() {
    vm --cpus "$cpus" -- perf stat -x , -o counts -e "{$1:u,$1:k}" "${@:2}"
    awk -F , '/:u,/ { user = $1 } /:k,/ { kernel = $1 }
        END { printf "%.0f", 1000 * kernel / (user + kernel) }' counts
}

# near NAME SHARE TRUTH
near() {
    diag "$1: $2 against $3 per thousand"
    ok "$1 is within one point" test "$2" -ge $(($3 - 10)) -a "$2" -le $(($3 + 10))
}

lua=$("$BRBE_SOURCE/tools/guest-lua") || bail_out "no Lua for the guest"
mkdir -p build/demo
cp "$lua" "$BRBE_SOURCE/tests/linux/guest/workload.lua" build/demo
read -r -a readme < <(sed -n 's/^ *build.brbe-vm \(.*perf record [^#]*\).*/\1/p' \
    "$BRBE_SOURCE/README.md")
workload=("${readme[@]: -3}")
is "the README's profile has no option" "${readme[0]}" --
for cpus in 1 2 4; do
    taken_branches=$(counted_share r0c "${workload[@]}")
    vm --cpus $cpus "${readme[@]}" 2>/dev/null
    near "the README's profile, --cpus $cpus" "$(sampled_share)" "$taken_branches"
done

# Here the kernel works throughout, not only at the start.
workload=(build/demo/lua -e 'local zero = io.open("/dev/zero")
    zero:setvbuf("no")
    for i = 1, 10000 do
        zero:read(1)
        for j = 1, 1000 + i * 7919 % 1009 do local k = j * j end
    end')
for cpus in 1 2 4; do
    instructions=$(counted_share instructions "${workload[@]}")
    vm --cpus $cpus -- perf record -q -b "${workload[@]}"
    near "a profile with system calls, --cpus $cpus" "$(sampled_share)" "$instructions"
done

run "$perf" report --stdio --sort symbol_from
like "brbe-perf names the functions of Debian's kernel" "$out" '\[k\] el0_svc'
run "$perf" annotate --stdio -s el0_svc
like "and has their code" "$out" '\bbl\b.*<do_el0_svc>'

vm -- perf record -q -c 1009 -e cycles:k ls -R /usr/share/perl5 /etc >/dev/null 2>&1
run "$perf" script -F ip,sym,dso
like "and those of its modules" "$out" ' ovl_[a-z_]+ \(.*overlay'

run vm --cpu-opts memory-model=on -- perf mem record -q -c 256 true
is "with the memory model, perf mem draws no warning" "$status $err" "0 "
for command in 'mem report' 'mem report -D' 'c2c report --stdio --show-all'; do
    # shellcheck disable=SC2086 # several words
    run "$perf" $command
    like "$command names the guest's kernel" "$out" \
        '(\[k\] |:)(el0_svc|__pi_(memset|memcpy|clear_page|copy_page)[a-z_]*|mem(set|move))\b'
done

tap_done
