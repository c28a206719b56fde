#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The package installs beside Debian's QEMU and needs no checkout.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck disable=SC2317 # checks call these functions
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

# shellcheck source=tools/lib/debian.sh
. "$BRBE_SOURCE/tools/lib/debian.sh"

files_of() {
    local deb

    for deb; do
        dpkg-deb --fsys-tarfile "$deb" | tar -t | grep -v '/$'
    done | sort
}

# without_checkout COMMAND...: hide the source and the build from COMMAND.
without_checkout() {
    unshare --map-root-user --mount sh -c '
        mount -t tmpfs none "$BRBE_BUILD" && mount -t tmpfs none "$BRBE_SOURCE" &&
        exec env -u BRBE_BUILD "$@"' - "$@"
}

deb=$("$BRBE_SOURCE/tools/make-deb" "$BRBE_BUILD" out) || bail_out "no package"

# dpkg checks the dependencies against a copy of the host's database.
mkdir -p system/var/lib/dpkg/{info,updates}
cp /var/lib/dpkg/status system/var/lib/dpkg
cp /var/lib/dpkg/info/format system/var/lib/dpkg/info
run dpkg --root "$PWD/system" --log /dev/null --force-not-root --no-triggers \
    --install "$deb"
is "dpkg installs it" "$status" 0
like "it depends on its libraries" "$(dpkg-deb -f "$deb" Depends)" 'libslirp0'

select_packages alone "$(host_arch)" qemu-system-{arm,common,data} |
    download_packages debian
ok "Debian's QEMU is here to compare" test -f debian/qemu-system-arm_*.deb
is "no file is also in Debian's QEMU" \
    "$(comm -12 <(files_of "$deb") <(files_of debian/*.deb))" ""

usr=$PWD/system/usr
PATH=$usr/bin:$PATH
run man -M "$usr/share/man" --warnings brbe-perf
like "the manual page is there" "$out" 'EXIT STATUS'
is "and is well formed" "$err" ""
ok "so is the completion" test -s "$usr/share/bash-completion/completions/brbe-vm"
ok "and gdb's extension" test -s "$usr/lib/qemu-brbe/tools/gdb/brbe.py"

mkdir source work
tar -C source --strip-components=1 -xf out/qemu-brbe_*[0-9].tar.xz
ok "our source lies beside it" \
    diff -r source/target-arm-brbe "$BRBE_SOURCE/target-arm-brbe"
version=$(tar -xOf out/*-qemu.tar.* --wildcards --no-wildcards-match-slash \
    --occurrence '*/VERSION')
like "and so does that of its QEMU" "$(qemu-system-aarch64-brbe --version)" \
    "version $version "

cd work || exit
ok "the checkout can be hidden" \
    without_checkout test ! -e "$BRBE_SOURCE/meson.build"
for tool in cross-perf debian-source small-kernel; do
    run without_checkout "brbe-$tool" --help
    like "it has $tool" "$status $out" "^0 usage: brbe-$tool "
done
run without_checkout brbe-debian-source lua5.4 lua
ok "which fetch sources" test -f lua/src/lua.c
is "every file that the recipes name is there" "$(
    grep -rhoE '\$BRBE/[A-Za-z0-9/._-]+' "$usr/share/doc/qemu-brbe/docs" |
        while read -r path; do
            [ -e "$usr/lib/qemu-brbe/${path#*/}" ] || echo "$path"
        done)" ""
run without_checkout brbe-vm --timeout 900 -- \
    perf record -b -c 100003 -- sha256sum /usr/bin/bash
is "without it, perf record -b runs" "$status" 0
run without_checkout brbe-vm --timeout 900 -- grep ^share0 /proc/mounts
like "its share is virtiofs" "$out" ' virtiofs '
run without_checkout brbe-perf report --stdio --sort dso_from,dso_to
like "and the host reports its branches" "$out" '% +(sha256sum|libcrypto)'
run without_checkout qemu-system-aarch64-brbe -M virt -cpu max,brbe=on -S \
    -display none -monitor stdio <<<quit
is "the emulator starts by its own name, default NIC and all" "$status $err" "0 "

tap_done
