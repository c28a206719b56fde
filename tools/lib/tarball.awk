# SPDX-License-Identifier: GPL-2.0-or-later
# From a table of source packages, prints "PATH SHA256" of the upstream tarball
# of $PACKAGE: the upstream version $VERSION, or else the newest.

$1 "" == ENVIRON["PACKAGE"] {
    split_version($2, parts)
    wanted = parts[2] "" == ENVIRON["VERSION"]
    if (best && !wanted && (exact || compare_versions($2, best) < 0)) next
    count = split($4, word, " ")
    for (i = 3; i <= count; i += 3) {
        if (word[i] ~ /\.tar\.[a-z0-9]+$/ && word[i] !~ /\.debian\.tar|\.orig-/) {
            best = $2
            exact = wanted
            found = $3 "/" word[i] " " word[i - 2]
        }
    }
}

END {
    print found
    exit found == ""
}
