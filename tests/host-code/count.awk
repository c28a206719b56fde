# SPDX-License-Identifier: GPL-2.0-or-later
# Reads the guest's output and then QEMU's log of in_asm and out_asm. Prints
# "BLOCK MAIN SLOW" for each block, or the log of the block that "show" names.

function fail(reason) {
    print reason >"/dev/stderr"
    failed = 1
}

# The offset in its page of an address such as "0xffffff8080000110:"
function page_offset(address,    i, offset) {
    for (i = length(address) - 3; i < length(address); i++) {
        offset = offset * 16 + index("123456789abcdef", substr(address, i, 1))
    }
    return offset
}

$1 == "#" && $2 == "block" {
    name[++blocks] = $3
    start[blocks] = $4
    end[blocks] = $5
    next
}

/^IN:/ { part = "guest"; tbs++ }
/^OUT:/ { part = "main" }
/^  -- tb slow paths/ { part = "slow" }
/^  data:/ { part = "pool" }
/^-----/ { part = "" }

part != "" && show != "" { text[tbs] = text[tbs] $0 "\n" }

# The first TB at an address is the ordinary one. A TB of one instruction may
# follow, for a retry or a step to the clock's limit, and does not count.
part == "guest" && /^0x/ && !guest_insns[tbs]++ && !(page_offset($1) in tb_at) {
    tb_at[page_offset($1)] = tbs
}

(part == "main" || part == "slow") && !(tbs in fault) {
    # On x86-64, 62 is the EVEX prefix.
    if ($2 == "62" || / vgf2p8/) {
        fault[tbs] = "only some hosts have AVX-512 or GFNI: " $0
    } else if (/^Disassembler disagrees/ || /^OBJD/ || / \.byte /) {
        fault[tbs] = "Capstone cannot decode: " $0
    } else if (/^0x/ && !/^0x[0-9a-f]+: ( [0-9a-f][0-9a-f])+$/ && !/ nop *$/) {
        # The test above leaves out a long instruction's second line, and
        # padding, which varies with the lengths of earlier instructions.
        count[tbs, part]++
    }
}

END {
    if (!blocks) {
        fail("the guest named no block")
    }
    for (b = 1; b <= blocks; b++) {
        main = slow = 0
        # QEMU may end a TB inside a block, as it does after an MSR.
        for (at = start[b] + 0; at < end[b] + 0; at += 4 * guest_insns[tb]) {
            tb = (at in tb_at) ? tb_at[at] : 0
            if (tb in fault) {
                fail(name[b] ": " fault[tb])
            } else if (!count[tb, "main"]) {
                fail(name[b] ": the log has no code for offset " at - start[b])
                break
            }
            main += count[tb, "main"]
            slow += count[tb, "slow"]
            if (name[b] == show) {
                printf "%s", text[tb]
                found = 1
            }
        }
        if (show == "") {
            print name[b], main, slow
        }
    }
    if (show != "" && !found) {
        fail("no block is named " show)
    }
    exit failed
}
