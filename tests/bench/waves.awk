# SPDX-License-Identifier: GPL-2.0-or-later
# Prints "count" bytes of waves with some noise, to serve as a picture or as
# sound. Needs LC_ALL=C. No byte is 0, which some awks cannot print.

BEGIN {
    for (i = 0; i < count; i++) {
        noise = (noise * 75 + 74) % 65537
        printf "%c", 120 + int(60 * sin(i / 23) + 40 * sin(i / 3.7)) + noise % 16
    }
}
