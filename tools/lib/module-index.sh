# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Makes a lib/modules/RELEASE in the cache, for modules that depmod has not
# seen. Needs common.sh, kernel-tree.sh and $GUEST.

# build_module_index DIR ORIGIN RELEASE FILES-TO-LINK FILES-TO-COPY: of two
# modules with one name, the later wins.
build_module_index() {
    local dir=$1 origin=$2 release=$3 file
    local modules=$dir/lib/modules/$release

    require depmod
    progress "Indexing the modules of $release"
    # In one directory, as flatten_modules leaves Debian's.
    mkdir -p "$modules/kernel"
    tac <<<"$4" | awk -F / 'NF && !seen[$NF]++' |
        xargs -r -d '\n' ln -st "$modules/kernel"
    printf %s "$5" | xargs -r -d '\n' cp --remove-destination -t "$modules/kernel"
    printf '%s\n' "$4" "$5" | sed -n 's|.*/\(.*\.ko\).*|kernel/\1|p' \
        >"$modules/modules.order"
    for file in modules.builtin modules.builtin.modinfo; do
        cat "$origin/$file" >"$modules/$file" 2>/dev/null || true
    done
    depmod -b "$dir" "$release"
    progress
}

# module_index BUILD-TREE|lib/modules/RELEASE: index those modules for modprobe,
# and print the path of the new lib/modules/RELEASE. Also removes indexes that
# have been unused for a week.
module_index() {
    local origin release linked copied='' dir

    origin=$(realpath "$1")
    [ -d "$origin" ] || die "'$1' is not a directory"
    if [ -f "$origin/include/config/kernel.release" ]; then
        release=$(<"$origin/include/config/kernel.release")
        linked=$(built_modules "$origin")
        # If the modules cannot be built, brbe-vm says how to mend the tree.
        copied=$(missing_modules "$origin") || copied=
    else
        release=${origin##*/}
        # As for depmod, updates/ beats kernel/.
        linked=$(find "$origin" -type f -regex '.*\.ko\(\.\(gz\|xz\|zst\)\)?' |
            LC_ALL=C sort)
    fi
    dir=$GUEST/modules/$({
        printf '%s\n' "$origin" "$release" "$copied"
        cat "$origin/modules.builtin" 2>/dev/null || true
        printf %s "$linked" | xargs -r -d '\n' stat -c '%n %s %y'
    } | short_hash)
    cached "$dir" build_module_index "$origin" "$release" "$linked" "$copied"
    touch -c "$dir" "$dir.lock"
    # Every rebuild makes an index, so drop those that are no longer used.
    find "$GUEST/modules" -mindepth 1 -maxdepth 1 -mtime +7 -exec rm -rf {} +
    printf '%s\n' "$dir/lib/modules/$release"
}
