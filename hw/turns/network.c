/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A network filter that holds the host's packets until input.c takes them. */
#include "qemu/osdep.h"
#include "net/filter.h"
#include "net/net.h"
#include "qemu/iov.h"
#include "input.h"
#include "network.h"

#define TYPE_BRBE_NET_FILTER "brbe-net-filter"
#define MAX_PACKETS 1024

static NetClientState *netdev;
static GQueue arrived;

static ssize_t intercept(NetFilterState *filter, NetClientState *sender,
                         unsigned flags, const struct iovec *data, int count,
                         NetPacketSent *sent)
{
    size_t size = iov_size(data, count);

    if (journal_is_replaying()) {
        return size;
    }
    if (sender != netdev) {
        return 0;
    }
    if (arrived.length < MAX_PACKETS) {
        void *packet = g_malloc(size);

        iov_to_buf(data, count, 0, packet, size);
        g_queue_push_tail(&arrived, g_bytes_new_take(packet, size));
        turns_input_changed();
    }
    return size;
}

static GBytes *take(void)
{
    return g_queue_pop_head(&arrived);
}

/*
 * A card with no room drops the packet, as a real one does. QEMU would keep it
 * in a queue that is no part of the machine's state.
 */
static void deliver(const uint8_t *packet, size_t length)
{
    if (netdev->peer) {
        netdev->peer->info->receive(netdev->peer, packet, length);
    }
}

void turns_network_attach(const char *netdev_id, Error **errp)
{
    static const InputSource source = { take, deliver };
    Object *filter = object_new_with_props(TYPE_BRBE_NET_FILTER,
                                           object_get_objects_root(),
                                           TYPE_BRBE_NET_FILTER, errp,
                                           "netdev", netdev_id, NULL);

    if (filter) {
        netdev = NETFILTER(filter)->netdev;
        turns_input_add(ENTRY_NETWORK, &source, errp);
    }
}

static void filter_class_init(ObjectClass *klass, const void *data)
{
    NETFILTER_CLASS(klass)->receive_iov = intercept;
}

static const TypeInfo types[] = {
    {
        .name = TYPE_BRBE_NET_FILTER,
        .parent = TYPE_NETFILTER,
        .class_init = filter_class_init,
    },
};

DEFINE_TYPES(types)
