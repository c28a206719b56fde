/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A client of QEMU's machine protocol, for one QEMU at a time. */
#ifndef BRBE_VM_QMP_H
#define BRBE_VM_QMP_H

#include <glib.h>
#include <json.h>
#include <stdbool.h>
#include <stdint.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

/* @data may be NULL, and lasts only for the call unless it is referenced. */
typedef void QmpEventHandler(const char *name, json_object *data);

/*
 * Takes the socket @fd over and asks to leave negotiation mode, without
 * waiting. The main loop then calls @handler for each event.
 */
void qmp_open(int fd, QmpEventHandler *handler);

/* Handles what has arrived, closes the socket and ends any wait for a reply. */
void qmp_close(void);

/* Whether QEMU has answered yet. It does not until it has built the machine. */
bool qmp_is_serving(void);

/*
 * Sends @command and runs the main loop until QEMU answers. @arguments is a
 * JSON object, or NULL. Returns the result, which the caller releases, or NULL
 * if the command fails, QEMU ends or is stuck, or the work is cancelled.
 */
json_object *qmp_query(const char *command, const char *arguments);

/* Like qmp_query(), but returns only whether the command succeeded. */
bool qmp_execute(const char *command, const char *arguments);

/*
 * Why QEMU refused the last command, or NULL if QEMU did not say. The text
 * lasts until the next command.
 */
const char *qmp_error(void);

/*
 * Returns the anonymous file that qmp_fetch() uses, which QEMU must inherit as
 * @their_fd. The descriptor is not the caller's to close.
 */
int qmp_make_file(int their_fd);

/*
 * Runs a @command that writes to a "filename", and returns what QEMU wrote, or
 * NULL on failure. @members is a format for the other arguments, as JSON
 * without braces. The caller releases the bytes.
 */
GBytes *qmp_fetch(const char *command, const char *members, ...)
    G_GNUC_PRINTF(2, 3);

/* Gives QEMU a copy of @fd, which its commands then know as "fd:@name". */
bool qmp_give_descriptor(const char *name, int fd);

/* Sends @command and ignores the answer. Returns false if QEMU has gone. */
bool qmp_send(const char *command, const char *arguments);

/*
 * These four read the member @name of @object. They return NULL, 0 or false if
 * there is no such member or no @object. The text belongs to @object.
 */
const char *json_text(json_object *object, const char *name);
uint64_t json_number(json_object *object, const char *name);
bool json_flag(json_object *object, const char *name);
bool json_has(json_object *object, const char *name);

/* Returns the length of @array, or 0 if that is NULL or not an array. */
size_t json_length(json_object *array);

#endif
