/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Opening, running and reading perf events. */
#include "event.h"

#include <errno.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "case.h"
#include "system.h"

Settings counter_of(uint64_t event)
{
    Settings settings = { .config3 = 0 };

    settings.attr = (struct perf_event_attr) {
        .type = pmu_type(), .config = event, .disabled = true,
        .exclude_kernel = true, .exclude_hv = true,
    };
    return settings;
}

int event_try(Settings settings, int cpu, int leader)
{
    settings.attr.size = sizeof(settings);
    return (int)syscall(SYS_perf_event_open, &settings,
                        cpu == THIS_TASK ? 0 : -1, cpu, leader, 0);
}

Event event_open(Settings settings, int cpu, size_t size)
{
    Event event = {
        .fd = checked(event_try(settings, cpu, -1), "perf_event_open"),
        .attr = settings.attr,
    };

    event.page = mmap(NULL, getauxval(AT_PAGESZ) + size,
                      PROT_READ | PROT_WRITE, MAP_SHARED, event.fd, 0);
    checked(event.page == MAP_FAILED ? -1 : 0, "mmap of the event");
    return event;
}

Event event_join(const Event *leader, Settings settings)
{
    settings.attr.disabled = false;
    return (Event) {
        .fd = checked(event_try(settings, THIS_TASK, leader->fd),
                      "adding to a group"),
    };
}

void event_expect_refusal(const char *what, Settings settings, int cpu)
{
    expect(event_try(settings, cpu, -1) < 0, "%s was accepted", what);
    expect(errno == EOPNOTSUPP || errno == EINVAL, "the error for %s is: %s",
           what, strerror(errno));
}

void *event_map_aux(const Event *event, size_t size, int protection)
{
    struct perf_event_mmap_page *page = event->page;

    page->aux_offset = page->data_offset + page->data_size;
    page->aux_size = size;
    return mmap(NULL, size, protection, MAP_SHARED, event->fd,
                (off_t)page->aux_offset);
}

void event_enable(const Event *event)
{
    checked(ioctl(event->fd, PERF_EVENT_IOC_ENABLE, 0), "enabling the event");
}

void event_disable(const Event *event)
{
    checked(ioctl(event->fd, PERF_EVENT_IOC_DISABLE, 0), "disabling the event");
}

uint64_t event_count(const Event *event)
{
    uint64_t count = 0;

    checked(read(event->fd, &count, sizeof(count)), "reading the event");
    return count;
}

void event_run(const Event *event, const Maze *maze, uint64_t laps)
{
    event_enable(event);
    maze_run(maze, laps);
    event_disable(event);
}

uint64_t event_count_laps(const Event *event, const Maze *maze, uint64_t laps)
{
    uint64_t at_first = event_count(event), after_one;

    event_run(event, maze, 1);
    after_one = event_count(event);
    event_run(event, maze, 1 + laps);
    return (event_count(event) - after_one) - (after_one - at_first);
}
