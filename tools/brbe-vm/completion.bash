# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Bash completion for brbe-vm.

_brbe_vm() {
    local word=$2 previous=$3 how=(-f) earlier

    for earlier in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [ "$earlier" != -- ] || previous=--
    done
    case $previous in
    -- | --kernel | --root | --firmware | --known-findings | --history-out | \
        --profile-out | --profile-base | --coverage-out | --symbols | --counts | \
        --dump | --kvm-kernel | --kvm-monitor) ;;
    --from) how=(-W 'reset command') ;;
    --rwdir | --rodir) how=(-d) ;;
    --el2) how=(-W 'off vhe nvhe protected nested') ;;
    --selftest-only)
        how=(-W 'records filters privilege faults tasks freeze counts counters
                 user spe trace sysfs refusals cpus kvm') ;;
    --env) how=(-e) ;;
    --cpu-opts)
        how=(-W 'brbe= brbe-records= brbe-v1p1=
                 pmu-exact= branch-predictor= spe= profile-check= pmu-skid=
                 profile-unknown= profile-sync= profile-power-down=
                 branch-history= brbe-cpu-mask= spe-version= pmu-version=
                 pmu-num-counters= memory-model= speed-ups= pauth-quick=
                 ete= code-counts= code-counts-limit=')
        compopt -o nospace 2>/dev/null ;;
    --cpus | --memory | --append | --packages | --ssh | --timeout | --seed | \
        --runs | --qemu-opts | --kvm-append | --kvm-host | --kvm-opts)
        how=(-W '') ;;
    *)
        how=(-W "$("${1/#\~/$HOME}" --help | grep -o -- '--[a-z][a-z0-9-]*')") ;;
    esac
    [ "${how[0]}" = -W ] || compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen "${how[@]}" -- "$word")
}

complete -F _brbe_vm brbe-vm
