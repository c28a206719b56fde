/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Packets from the host's network, as a source of input. */
#ifndef BRBE_TURNS_NETWORK_H
#define BRBE_TURNS_NETWORK_H

/* Once the machine is built. In a replay, nothing then reaches @netdev_id. */
void turns_network_attach(const char *netdev_id, Error **errp);

#endif
