/*
 * The QMP command x-mute-findings
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qapi/qapi-commands-brbe.h"
#include "../core/report.h"

void qmp_x_mute_findings(Error **errp)
{
    profile_mute_findings();
}
