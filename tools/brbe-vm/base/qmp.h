/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A client of QEMU's machine protocol. */
#ifndef BRBE_VM_QMP_H
#define BRBE_VM_QMP_H

#include <glib.h>
#include <json.h>
#include <stdbool.h>
#include <stdint.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

typedef void QmpEventHandler(const char *name, json_object *data);

/* Takes @fd over. */
void qmp_open(int fd, QmpEventHandler *handler);
void qmp_close(void);

/* QEMU answers nothing until it has built the machine. */
bool qmp_is_serving(void);

/*
 * Runs the main loop until QEMU answers. @arguments is a JSON object, or NULL.
 * Returns NULL if the command fails, if QEMU ends or is stuck, or if the work
 * is cancelled.
 */
json_object *qmp_query(const char *command, const char *arguments);
bool qmp_execute(const char *command, const char *arguments);

/* Why QEMU refused the last command, or NULL if it did not say */
const char *qmp_error(void);

/* Returns the file for qmp_fetch(), which QEMU must get as @their_fd. */
int qmp_make_file(int their_fd);

/* For a command that writes to a "filename". @members are its other ones. */
GBytes *qmp_fetch(const char *command, const char *members, ...)
    G_GNUC_PRINTF(2, 3);

/* Does not wait for the answer. */
bool qmp_send(const char *command, const char *arguments);

/*
 * These four read the member @name of @object. They return NULL, 0 or false if
 * there is no such member or no @object. The text belongs to @object.
 */
const char *json_text(json_object *object, const char *name);
uint64_t json_number(json_object *object, const char *name);
bool json_flag(json_object *object, const char *name);
bool json_has(json_object *object, const char *name);

/* 0 if @array is none */
size_t json_length(json_object *array);

#endif
