/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * share-model SEED COUNT HOST-AGENT READER WRITER...: each agent is a shell
 * command that runs file-agent. They do COUNT random things to ./share, with no
 * pause between one and the next. READER has the share read-only.
 *
 * The model is the host's kernel. Each agent has a twin on the host that does
 * the same things to ./local, and must see and leave just the same.
 */
#include <errno.h>
#include <glib.h>
#include <glib/gstdio.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "file-ops.h"

#define DIRECTORIES 3
#define MAX_AGENTS 5
#define READER 1
#define MAX_OFFSET 30000

#define RACE_ROUNDS 150
#define STRIPE 100

typedef struct {
    GPid pid;
    int requests;
    int replies;
} Agent;

static Agent agents[MAX_AGENTS], twins[MAX_AGENTS];
static int agent_count;
static unsigned successes[OPERATIONS], refused_locks;
static GRand *generator;

#define require(condition, ...)             \
    do {                                    \
        if (!(condition)) {                 \
            fprintf(stderr, __VA_ARGS__);   \
            fputc('\n', stderr);            \
            exit(EXIT_FAILURE);             \
        }                                   \
    } while (0)

static uint32_t below(uint32_t limit)
{
    return g_rand_int_range(generator, 0, (gint32)limit);
}

static void start(Agent *agent, const char *directory, char *command)
{
    char *shell[] = { "/bin/sh", "-c", command, NULL };

    require(g_spawn_async_with_pipes(directory, shell, NULL,
                                     G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                     &agent->pid, &agent->requests,
                                     &agent->replies, NULL, NULL),
            "cannot start an agent");
}

static void end(const Agent *agent)
{
    int status;

    close(agent->requests);
    require(waitpid(agent->pid, &status, 0) > 0 && status == 0,
            "an agent ended badly");
}

static void ask(const Agent *agent, const Request *request)
{
    require(write(agent->requests, request, sizeof(*request)) > 0,
            "an agent has ended");
}

static Reply hear(const Agent *agent)
{
    Reply reply;

    for (size_t done = 0; done < sizeof(reply);) {
        ssize_t length =
            read(agent->replies, (char *)&reply + done, sizeof(reply) - done);

        require(length > 0, "an agent has ended");
        done += length;
    }
    return reply;
}

static GBytes *read_file(const char *path)
{
    size_t size;
    char *data;

    require(g_file_get_contents(path, &data, &size, NULL), "no %s", path);
    return g_bytes_new_take(data, size);
}

/* Requires that everything at the path @one is at @other too. */
static void compare(const char *one, const char *other)
{
    GStatBuf first, second;

    require(g_lstat(one, &first) == 0 && g_lstat(other, &second) == 0 &&
            first.st_mode == second.st_mode, "%s differs from %s", one, other);
    if (S_ISDIR(first.st_mode)) {
        g_autoptr(GDir) directory = g_dir_open(one, 0, NULL);

        for (const char *name = g_dir_read_name(directory); name;
             name = g_dir_read_name(directory)) {
            g_autofree char *here = g_build_filename(one, name, NULL);
            g_autofree char *there = g_build_filename(other, name, NULL);

            compare(here, there);
        }
    } else if (S_ISREG(first.st_mode)) {
        g_autoptr(GBytes) here = read_file(one), there = read_file(other);

        require(g_bytes_equal(here, there), "%s differs from %s", one, other);
    }
}

static void compare_trees(void)
{
    compare("share", "local");
    compare("local", "share");
}

static void pick_name(char *name, bool of_directory, bool beneath)
{
    if (of_directory) {
        sprintf(name, "d%u", below(DIRECTORIES));
    } else if (beneath || below(4)) {
        sprintf(name, "%u", below(FILES));
    } else {
        sprintf(name, "d%u/%u", below(DIRECTORIES), below(2));
    }
}

static Operation pick_operation(void)
{
    /* Mostly on contents, so that the files last a while. */
    Operation operation = below(below(3) ? OP_LIST : OPERATIONS);

    return operation == OP_COUNT_UNDER_FLOCK ||
           operation == OP_COUNT_UNDER_LOCK ? OP_HOLD : operation;
}

static Request random_request(void)
{
    Request request = { .operation = pick_operation() };
    bool on_directory;

    request.mode = below(below(4) ? OPEN_REWRITE : OPEN_MODES);
    request.held = request.operation == OP_HOLD || below(3) ?
                   1 + below(HELD_FILES) : 0;
    request.offset = below(MAX_OFFSET);
    request.length = 1 + below(below(2) ? 100 : 20000);
    request.byte = 1 + below(255);
    switch (request.operation) {
    case OP_ENTER:
    case OP_LIST:
    case OP_MKDIR:
    case OP_RMDIR:
        on_directory = true;
        break;
    case OP_STAT:
    case OP_RENAME:
        on_directory = !below(3);
        break;
    default:
        on_directory = false;
    }
    request.beneath = !on_directory && !below(8);
    pick_name(request.name, on_directory, request.beneath);
    pick_name(request.other_name, on_directory, request.beneath);
    if (request.operation == OP_LIST && !below(3)) {
        strcpy(request.name, ".");
    }
    return request;
}

static bool needs_writable_share(const Request *request)
{
    bool opens = request->operation == OP_HOLD ||
                 (request->operation < OP_HOLD && !request->held);

    return request->operation >= OP_RENAME ||
           (opens && request->mode != OPEN_READ);
}

static void take_turn(int turn)
{
    int who = (int)below(agent_count);
    Request request = random_request();
    Reply real, model;

    ask(&agents[who], &request);
    real = hear(&agents[who]);
    if (who == READER && needs_writable_share(&request)) {
        require(real.error, "turn %d: a read-only share allowed operation %u",
                turn, request.operation);
    } else {
        ask(&twins[who], &request);
        model = hear(&twins[who]);
        require(real.error == model.error && real.hash == model.hash,
                "turn %d: agent %d, operation %u on %s, mode %u, held %u: "
                "got '%s' and %x; a local directory gives '%s' and %x", turn,
                who, request.operation, request.name, request.mode,
                request.held, g_strerror((int)real.error), real.hash,
                g_strerror((int)model.error), model.hash);
        successes[request.operation] += who && !real.error;
        refused_locks += who && real.error == EAGAIN;
    }
    compare_trees();
}

static void check_coverage(void)
{
    for (Operation operation = 0; operation < OPERATIONS; operation++) {
        require(successes[operation] || operation == OP_COUNT_UNDER_FLOCK ||
                operation == OP_COUNT_UNDER_LOCK,
                "operation %u never succeeded in a guest", operation);
    }
    require(refused_locks, "no guest ever met another's lock");
}

/* Agent @who appends runs of the byte @who, with a length of its own. */
static uint32_t run_length(int who)
{
    return MAX_LENGTH / (1 + 3 * who) - 1;
}

static void race_once(int who, int round)
{
    const Request requests[] = {
        { OP_WRITE, OPEN_APPEND, .length = run_length(who), .byte = who,
          .name = "log" },
        { OP_WRITE, OPEN_UPDATE, .length = STRIPE, .byte = who + 1,
          .offset = (round * agent_count + who) * STRIPE, .name = "stripes" },
        { OP_COUNT_UNDER_FLOCK, OPEN_UPDATE, .name = "flocked" },
        { OP_COUNT_UNDER_LOCK, OPEN_UPDATE, .name = "locked" },
    };

    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++) {
        ask(&agents[who], &requests[i]);
    }
}

static void check_log(unsigned expected_runs)
{
    g_autoptr(GBytes) log = read_file("share/log");
    size_t size, at = 0;
    const uint8_t *bytes = g_bytes_get_data(log, &size);

    for (unsigned run = 0; run < expected_runs; run++) {
        size_t length = at < size ? run_length(bytes[at]) : 1;

        require(at + length <= size, "an append was lost");
        require(memcmp(bytes + at, bytes + at + 1, length - 1) == 0,
                "the append at %zu was torn", at);
        at += length;
    }
    require(at == size, "the log is too long");
}

static void check_stripes(void)
{
    g_autoptr(GBytes) stripes = read_file("share/stripes");
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(stripes, &size);

    require(size == (size_t)RACE_ROUNDS * agent_count * STRIPE,
            "a race changed a file's size");
    for (size_t i = 0; i < size; i++) {
        size_t who = i / STRIPE % agent_count;

        require(bytes[i] == (who == READER ? 0 : who + 1), "byte %zu was lost",
                i);
    }
}

static void check_count(const char *path, uint32_t expected)
{
    g_autoptr(GBytes) count = read_file(path);
    g_autoptr(GBytes) wanted = g_bytes_new(&expected, sizeof(expected));

    require(g_bytes_equal(count, wanted), "the lock on %s let two in", path);
}

/* All at once, the writers append, fill stripes, and count under locks. */
static void race(void)
{
    const unsigned total = RACE_ROUNDS * (agent_count - 1);

    for (int round = 0; round < RACE_ROUNDS; round++) {
        for (int who = 0; who < agent_count; who++) {
            if (who != READER) {
                race_once(who, round);
            }
        }
        /* The host's agent would be done before a guest's had begun. */
        for (int i = 0; i < 4; i++) {
            require(!hear(&agents[agent_count - 1]).error, "a racer failed");
        }
    }
    for (int who = 0; who < agent_count - 1; who++) {
        for (int i = 0; who != READER && i < 4 * RACE_ROUNDS; i++) {
            require(!hear(&agents[who]).error, "a racer failed");
        }
    }
    check_log(total);
    check_stripes();
    check_count("share/flocked", total);
    check_count("share/locked", total);
    require(!g_unlink("share/log") && !g_unlink("share/stripes") &&
            !g_unlink("share/flocked") && !g_unlink("share/locked"),
            "cannot delete the race's files");
}

int main(int argc, char **argv)
{
    agent_count = argc - 3;
    require(agent_count > READER + 1 && agent_count <= MAX_AGENTS,
            "usage: share-model SEED COUNT HOST-AGENT READER WRITER...");
    require(!g_mkdir("share", 0755) && !g_mkdir("local", 0755),
            "cannot make the directories");
    generator = g_rand_new_with_seed(atoi(argv[1]));
    for (int who = 0; who < agent_count; who++) {
        start(&agents[who], "share", argv[3 + who]);
        start(&twins[who], "local", argv[3]);
    }
    for (int turn = 0; turn < atoi(argv[2]); turn++) {
        take_turn(turn);
    }
    check_coverage();
    race();
    /* A guest must not write anything old back as it ends. */
    for (int who = 0; who < agent_count; who++) {
        end(&agents[who]);
        end(&twins[who]);
    }
    compare_trees();
    return EXIT_SUCCESS;
}
