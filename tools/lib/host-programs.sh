# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Debian 13's programs for the host, unpacked in a directory with the C library
# that they need and that the host may lack. Needs common.sh and debian.sh.

# merge_usr DIR: give DIR the links from /bin and /lib into /usr.
merge_usr() {
    local name

    for name in bin lib sbin; do
        mkdir -p "$1/usr/$name"
        ln -s "usr/$name" "$1/$name"
    done
}

# unpack_undocumented DIR TAR-OPTION... <SELECTION
unpack_undocumented() {
    unpack_packages "$@" --exclude=./usr/share/{doc,info,locale,man}
}

# unpack_for_host DIR PACKAGE...: unpack the packages and all that they need.
unpack_for_host() {
    local selection

    merge_usr "$1"
    selection=$(select_packages needs "$(host_arch)" "${@:2}") || exit
    unpack_undocumented "$1" <<<"$selection"
}

# write_starter DIR SCRIPT PROGRAM [LINE]: make DIR/SCRIPT run DIR/PROGRAM with
# DIR's libraries, after the shell's LINE, in which $top is DIR.
write_starter() {
    local dir=$1 script=$2 name=${2##*/} libs

    libs=$(cd "$dir" && dirname usr/lib/*/libc.so.6)
    # The process takes the name under which its loader is run.
    mkdir -p "$dir/loader"
    ln -sfr "$dir/$libs"/ld-linux*.so.? "$dir/loader/$name"
    cat >"$dir/$script" <<SCRIPT
#!/bin/sh
self=\$(realpath "\$0")
top=\${self%/$script}
${4:-}
exec "\$top/loader/$name" --library-path "\$top/$libs" --argv0 "\$self" \\
    "\$top/$3" "\$@"
SCRIPT
    chmod +x "$dir/$script"
}

# wrap_programs DIR SUBDIRECTORY...: replace each program there with a starter,
# for programs that run each other.
wrap_programs() {
    local dir=$1 file files

    mapfile -t files < <(cd "$dir" && find "${@:2}" -type f -perm -u+x ! -name '*.so*')
    for file in "${files[@]}"; do
        [ "$(head -c 4 "$dir/$file" | tr -d '\0')" = $'\177ELF' ] || continue
        mv "$dir/$file" "$dir/$file.elf"
        write_starter "$dir" "$file" "$file.elf"
    done
}
