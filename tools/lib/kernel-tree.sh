# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Builds in a user's kernel tree, or against it, with the tools that built it.
# Needs common.sh and $GUEST.

# source_of_kernel TREE: print TREE's source directory, which for an O= build
# lies elsewhere.
source_of_kernel() {
    if [ -d "$1/source" ]; then realpath "$1/source"; else printf '%s\n' "$1"; fi
}

# maker_of FILE: print the program that Kbuild says made FILE, without options.
maker_of() {
    sed -n '1 { s/^[^ ]* := *//; s/ \+-.*//; p }' "${1%/*}/.${1##*/}.cmd" 2>/dev/null
}

# kernel_make TREE MAKE-ARGUMENT...: run make with the tools that built TREE.
# Other tools would change the configuration, and make modules that do not fit.
kernel_make() {
    local tree=$1 objcopy compiler linker llvm tools=(ARCH=arm64)

    objcopy=$(maker_of "$tree/arch/arm64/boot/Image") || objcopy=${GUEST_PREFIX}objcopy
    if [[ $objcopy == *llvm-objcopy* ]]; then
        llvm=${objcopy/llvm-objcopy}
        tools+=("LLVM=${llvm:-1}")
    else
        tools+=(LLVM= "CROSS_COMPILE=${objcopy%objcopy*}")
    fi
    ! compiler=$(maker_of "$tree/init/main.o") || tools+=("CC=$compiler")
    ! linker=$(maker_of "$tree/vmlinux.o") || tools+=("LD=$linker")
    ! grep -qx CONFIG_AS_IS_GNU=y "$tree/.config" || tools+=(LLVM_IAS=0)
    # We may be run from a makefile, or a shell that is set up for another tree.
    env -u MAKEFLAGS -u KBUILD_OUTPUT make -j"$(nproc)" "${tools[@]}" "${@:2}"
}

# enable_options TREE OPTION...: set the OPTIONs to y in TREE's .config, and
# rebuild the Image and any modules that were built. Dies if an option does not
# stay on.
enable_options() {
    local tree=$1 config=$1/.config script option targets=(Image)

    script=$(source_of_kernel "$tree")/scripts/config
    [[ -f $config && -x $script ]] ||
        die "'$tree' is not a kernel build tree with its source"
    require make
    shift
    set -- "${@#CONFIG_}"
    for option; do
        [[ $option =~ ^[A-Za-z0-9_]+$ ]] || die "'$option' is not the name of an option"
    done
    for option; do
        "$script" --file "$config" --keep-case --enable "$option"
    done
    kernel_make "$tree" -C "$tree" olddefconfig >&2 || die "cannot configure '$tree'"
    for option; do
        grep -qx "CONFIG_$option=y" "$config" ||
            die "CONFIG_$option does not stay on: this kernel has no such" \
                "option, or something that it depends on is off"
    done
    # Modules that have been built must keep fitting the Image.
    if [ -s "$tree/modules.order" ] && grep -qx CONFIG_MODULES=y "$config"; then
        targets+=(modules)
    fi
    kernel_make "$tree" -C "$tree" "${targets[@]}" >&2 || die "cannot build '$tree'"
}

# built_modules TREE: print the path of each .ko that TREE has built.
built_modules() {
    local module

    [ -f "$1/modules.order" ] || return 0
    while read -r module; do
        module=$1/${module%.*}.ko
        [ ! -f "$module" ] || printf '%s\n' "$module"
    done <"$1/modules.order"
}

# unbuilt_directories TREE: print the directories under fs/ with a module that
# the guest's root needs, and that the tree could build but has not. Turning
# VIRTIO_FS on adds a member to FUSE's struct fuse_req and changes nothing else.
# So virtio-fs needs a new fuse.ko, and cannot be added if FUSE is built in.
unbuilt_directories() {
    local tree=$1 built options directory module

    # Only the kernel's maker can sign a module.
    ! grep -qsx CONFIG_MODULE_SIG_FORCE=y "$tree/include/config/auto.conf" || return 0
    built=$(grep -sE '^fs/(fuse|overlayfs|exportfs)/' "$tree/modules.order") || true
    while read -r options directory module; do
        if grep -qsxE "CONFIG_($options)=m" "$tree/include/config/auto.conf" &&
            [[ $built != *"/$module."* || ! -f $tree/fs/$directory/$module.ko ]] &&
            [ -f "$(source_of_kernel "$tree")/fs/$directory/Makefile" ]; then
            echo "$directory"
        fi
    done <<'TABLE'
FUSE_FS|VIRTIO_FS fuse virtiofs
OVERLAY_FS overlayfs overlay
EXPORTFS exportfs exportfs
TABLE
}

# mirror_tree TREE MIRROR MODULE-SCRIPT: fill MIRROR with links to the tree,
# plus module.lds and Module.symvers, which external modules need and "make
# Image" does not make.
mirror_tree() {
    local tree=$1 mirror=$2 file lists=("$1"/{Module,vmlinux}.symvers)

    rm -rf "$mirror"
    mkdir -p "$mirror/scripts"
    find "$tree" -mindepth 1 -maxdepth 1 ! -name scripts ! -name Module.symvers \
        -exec ln -st "$mirror" {} +
    find "$tree/scripts" -mindepth 1 -maxdepth 1 ! -name module.lds \
        -exec ln -st "$mirror/scripts" {} +
    ln -s "$3" "$mirror/scripts/module.lds"
    [ "${lists[0]}" -nt "${lists[1]}" ] || lists=("${lists[1]}" "${lists[0]}")
    for file in "${lists[@]}"; do
        [ ! -f "$file" ] || cat "$file"
    done | awk '$3 !~ /^fs\/fuse\// && !seen[$2]++' >"$mirror/Module.symvers"
}

# compile_directories TREE WORK DIRECTORY...: build each fs/DIRECTORY as
# external modules, in WORK/fs.
compile_directories() {
    local tree=$1 work=$2 source directory
    shift 2

    source=$(source_of_kernel "$tree")
    for directory; do
        mkdir -p "$work/fs/$directory"
        find "$source/fs/$directory" -maxdepth 1 \( -name '*.[ch]' -o -name Makefile \) \
            ! -name '*.mod.c' -exec cp -pt "$work/fs/$directory" {} + || return
    done
    cp -p "$source/scripts/module.lds.S" "$work/fs" || return
    # The code is the tree's own, so it must not taint the kernel.
    printf '%s\n' '#include <linux/module.h>' 'MODULE_INFO(intree, "Y");' \
        >"$work/fs/in-tree.c"
    printf '%s\n' "obj-m := ${*/%//}" 'always-y := module.lds in-tree.o' \
        'CFLAGS_in-tree.o := -DMODULE' \
        'subdir-ccflags-y := -DCONFIG_VIRTIO_FS_MODULE=1' >"$work/fs/Kbuild"
    mirror_tree "$tree" "$work/tree" "$work/fs/module.lds"
    kernel_make "$tree" -C "$source" O="$work/tree" M="$work/fs" \
        CONFIG_VIRTIO_FS=m LDFLAGS_MODULE="$work/fs/in-tree.o" modules
}

# build_missing_modules OUT TREE DIRECTORY...: put the built .ko files in OUT.
build_missing_modules() {
    local out=$1 tree=$2 work log

    # Keep the objects, so that the next build recompiles only what changed.
    work=$GUEST/modules/work-$(short_hash <<<"$tree")
    log=$work.log
    if [[ $work == *[[:space:]:%]* ]]; then
        # Linux's makefiles cannot work in such a path.
        scratch=$(mktemp -d) || exit
        work=$scratch
        trap 'rm -rf "$scratch"' EXIT
    fi
    say "Compiling the modules that the guest's root needs, from the tree's fs/: ${*:3}"
    logged "$log" "compiling them" compile_directories "$tree" "$work" "${@:3}"
    touch "$work"
    built_modules "$work/fs" | xargs -d '\n' cp -t "$out" || exit
}

# missing_modules TREE: build, in the cache, the modules of unbuilt_directories,
# and print their paths. TREE is only read.
missing_modules() {
    local tree=$1 directories dir

    mapfile -t directories < <(unbuilt_directories "$tree")
    [ ${#directories[@]} -gt 0 ] || return 0
    dir=$GUEST/modules/missing-$({
        echo "${directories[*]}"
        stat -c '%n %s %y' "$tree"/{arch/arm64/boot/Image,include/config/auto.conf}
    } | short_hash)
    [ -d "$dir" ] ||
        with_lock "$GUEST/modules.lock" fill_if_missing "$dir" \
            build_missing_modules "$tree" "${directories[@]}" || return
    touch -c "$dir"
    printf '%s\n' "$dir"/*.ko
}
