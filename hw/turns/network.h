/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Packets from the host's network, as a source of input. */
#ifndef BRBE_TURNS_NETWORK_H
#define BRBE_TURNS_NETWORK_H

/*
 * Puts a filter on the network backend @netdev_id, so that its packets reach
 * the guest as input. In a replay, the filter drops packets in both directions.
 * Call once the machine is built. Sets @errp on failure.
 */
void turns_network_attach(const char *netdev_id, Error **errp);

#endif
