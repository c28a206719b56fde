/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * share-model SEED COUNT AGENT...: has agents, each a shell command that runs
 * file-agent, do COUNT random things to the current directory, and holds it
 * against a model. It relies on just what docs/shares.md guarantees.
 */
#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "file-ops.h"

#define FILES 40
#define MAX_AGENTS 4
#define MAX_OFFSET 30000
/* The manual's second, and a guest's timer ticks. */
#define SETTLING_TIME (1300 * G_TIME_SPAN_MILLISECOND)

#define RACE_ROUNDS 500
#define RACE_LENGTH 100

typedef struct {
    GPid pid;
    int requests;
    int replies;
    /* When the others' changes to each file will have reached it. */
    gint64 name_settles[FILES];
    gint64 contents_settle[FILES];
} Agent;

static Agent agents[MAX_AGENTS];
static int agent_count;
static GByteArray *model[FILES];    /* NULL if there is no such file */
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

static void ask(const Agent *agent, const Request *request)
{
    require(write(agent->requests, request, sizeof(*request)) > 0,
            "an agent has ended");
}

static uint32_t hear(const Agent *agent)
{
    Reply reply;

    for (size_t done = 0; done < sizeof(reply);) {
        ssize_t length =
            read(agent->replies, (char *)&reply + done, sizeof(reply) - done);

        require(length > 0, "an agent has ended");
        done += length;
    }
    require(!reply.error, "agent %td failed: %s", agent - agents,
            g_strerror((int)reply.error));
    return reply.hash;
}

static GBytes *read_from_host(uint32_t file)
{
    g_autofree char *name = g_strdup_printf("%u", file);
    size_t size;
    char *data;

    return g_file_get_contents(name, &data, &size, NULL) ?
           g_bytes_new_take(data, size) : NULL;
}

static void check_file(uint32_t file)
{
    g_autoptr(GBytes) real = read_from_host(file);
    g_autoptr(GBytes) wanted =
        model[file] ? g_bytes_new(model[file]->data, model[file]->len) : NULL;

    require(real && wanted ? g_bytes_equal(real, wanted) : real == wanted,
            "file %u differs from the model", file);
}

static void grow(GByteArray *file, uint32_t size)
{
    while (file->len < size) {
        g_byte_array_append(file, (const uint8_t *)"", 1);
    }
}

static void put(GByteArray *file, uint32_t offset, const Request *request)
{
    grow(file, offset + request->length);
    memset(file->data + offset, (int)request->byte, request->length);
}

/* Returns the hash that the agent should give. */
static uint32_t apply_to_model(const Request *request)
{
    GByteArray *file = model[request->file] ?: g_byte_array_new();
    uint32_t hash = 0;

    model[request->file] = file;
    switch (request->operation) {
    case OP_APPEND:
        put(file, file->len, request);
        break;
    case OP_WRITE_AT:
    case OP_WRITE_MAPPED:
        put(file, request->offset, request);
        break;
    case OP_REWRITE:
    case OP_REPLACE:
        put(g_byte_array_set_size(file, 0), 0, request);
        break;
    case OP_TRUNCATE:
        grow(file, request->offset);
        g_byte_array_set_size(file, request->offset);
        break;
    case OP_ALLOCATE:
        grow(file, request->offset + request->length);
        break;
    case OP_READ:
        for (guint i = 0; i < file->len; i++) {
            hash = hash_byte(hash, file->data[i]);
        }
        break;
    case OP_RENAME:
        g_clear_pointer(&model[request->other_file], g_byte_array_unref);
        model[request->other_file] = g_steal_pointer(&model[request->file]);
        break;
    default:
        g_clear_pointer(&model[request->file], g_byte_array_unref);
    }
    return hash;
}

static Request random_request(void)
{
    /* Mostly plain writes, which never have to wait for one another. */
    Request request = {
        .operation = below(below(3) ? OP_WRITE_MAPPED : OP_COUNT),
    };

    request.file = below(FILES);
    request.other_file = (request.file + 1 + below(FILES - 1)) % FILES;
    request.offset = below(MAX_OFFSET);
    request.length = 1 + below(below(2) ? 100 : MAX_LENGTH);
    request.byte = 1 + below(255);
    return request;
}

static bool is_possible(const Request *request)
{
    const GByteArray *file = model[request->file];

    if (request->operation == OP_WRITE_MAPPED) {
        return file && request->offset + request->length <= file->len;
    }
    return file || (request->operation != OP_RENAME &&
                    request->operation != OP_UNLINK);
}

static void wait_as_the_manual_says(const Agent *agent, const Request *request)
{
    gint64 until = agent->name_settles[request->file];

    if (request->operation == OP_READ ||
        request->operation == OP_WRITE_MAPPED) {
        until = agent->contents_settle[request->file];
    } else if (request->operation == OP_RENAME) {
        until = MAX(until, agent->name_settles[request->other_file]);
    }
    g_usleep(MAX(until - g_get_monotonic_time(), 0));
}

static void note_change(const Agent *author, uint32_t file, bool of_name)
{
    gint64 settles = g_get_monotonic_time() + SETTLING_TIME;

    for (Agent *agent = agents; agent < agents + agent_count; agent++) {
        if (agent != author) {
            agent->contents_settle[file] = settles;
            if (of_name) {
                agent->name_settles[file] = settles;
            }
        }
    }
}

static void take_turn(void)
{
    const Agent *agent = &agents[below(agent_count)];
    Request request;

    do {
        request = random_request();
    } while (!is_possible(&request));
    wait_as_the_manual_says(agent, &request);
    ask(agent, &request);
    require(hear(agent) == apply_to_model(&request),
            "agent %td misread file %u", agent - agents, request.file);
    for (uint32_t file = 0; file < FILES; file++) {
        check_file(file);
    }
    if (request.operation != OP_READ) {
        note_change(agent, request.file, request.operation >= OP_RENAME);
    }
    if (request.operation == OP_RENAME) {
        note_change(agent, request.other_file, true);
    }
}

/* All at once, each appends to one file and fills its stripes of another. */
static void race(void)
{
    const uint32_t log = FILES, striped = FILES + 1;
    const size_t size = (size_t)RACE_ROUNDS * agent_count * RACE_LENGTH;
    g_autoptr(GBytes) appended = NULL, stripes = NULL;
    size_t counts[256] = { 0 };

    for (uint32_t turn = 0; turn < size / RACE_LENGTH; turn++) {
        uint32_t who = turn % agent_count;

        ask(&agents[who], &(Request) { OP_APPEND, log, 0, 0, RACE_LENGTH,
                                       who });
        ask(&agents[who], &(Request) { OP_WRITE_AT, striped, 0,
                                       turn * RACE_LENGTH, RACE_LENGTH,
                                       who + 1 });
    }
    for (size_t turn = 0; turn < 2 * size / RACE_LENGTH; turn++) {
        hear(&agents[turn % agent_count]);
    }
    appended = read_from_host(log);
    stripes = read_from_host(striped);
    require(g_bytes_get_size(appended) == size &&
            g_bytes_get_size(stripes) == size, "a race changed a file's size");
    for (size_t i = 0; i < size; i++) {
        require(((const uint8_t *)g_bytes_get_data(stripes, NULL))[i] ==
                i / RACE_LENGTH % agent_count + 1, "byte %zu was lost", i);
        counts[((const uint8_t *)g_bytes_get_data(appended, NULL))[i]]++;
    }
    for (int who = 0; who < agent_count; who++) {
        require(counts[who] == size / agent_count,
                "agent %d lost some of what it appended", who);
    }
}

int main(int argc, char **argv)
{
    agent_count = argc - 3;
    require(agent_count > 0 && agent_count <= MAX_AGENTS,
            "usage: share-model SEED COUNT AGENT...");
    generator = g_rand_new_with_seed(atoi(argv[1]));
    for (int i = 0; i < agent_count; i++) {
        char *shell[] = { "/bin/sh", "-c", argv[3 + i], NULL };

        require(g_spawn_async_with_pipes(NULL, shell, NULL,
                                         G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                         &agents[i].pid, &agents[i].requests,
                                         &agents[i].replies, NULL, NULL),
                "cannot start an agent");
    }
    for (int count = atoi(argv[2]); count > 0; count--) {
        take_turn();
    }
    race();
    /* A guest must not write anything old back as it ends. */
    for (int i = 0; i < agent_count; i++) {
        int status;

        close(agents[i].requests);
        require(waitpid(agents[i].pid, &status, 0) > 0 && status == 0,
                "agent %d ended badly", i);
    }
    for (uint32_t file = 0; file < FILES; file++) {
        check_file(file);
    }
    return EXIT_SUCCESS;
}
