# SPDX-License-Identifier: GPL-2.0-or-later
# Turns lines of ROW, COLUMN and VALUE into a table of median ratios.

function quantile(cell, fraction) {
    return sorted[cell, int(fraction * (count[cell] - 1) + 1.5)]
}

!($1 in row_seen) { row_seen[$1]; rows[++row_count] = $1 }
$2 == "stock" { stock[$1] = $3; next }
!($2 in column_seen) { column_seen[$2]; columns[++column_count] = $2 }
{
    cell = $1 SUBSEP $2
    value = $3 / stock[$1]
    for (i = ++count[cell]; i > 1 && sorted[cell, i - 1] > value; i--)
        sorted[cell, i] = sorted[cell, i - 1]
    sorted[cell, i] = value
}

END {
    printf "%-16s", ""
    for (c = 1; c <= column_count; c++)
        printf "  %-16s", columns[c]
    for (r = 1; r <= row_count; r++) {
        printf "\n%-16s", rows[r]
        for (c = 1; c <= column_count; c++) {
            cell = rows[r] SUBSEP columns[c]
            logs[c] += log(quantile(cell, 0.5))
            printf "  %.2f (%.2f-%.2f)", quantile(cell, 0.5),
                quantile(cell, 0.25), quantile(cell, 0.75)
        }
        if (r == mean_rows) {
            printf "\n%-16s", "geometric mean"
            for (c = 1; c <= column_count; c++)
                printf "  %-16.2f", exp(logs[c] / r)
        }
    }
    print ""
}
