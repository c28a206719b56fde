/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Decoding ETE's trace with OpenCSD */
#ifndef LIB_TRACE_DECODER_H
#define LIB_TRACE_DECODER_H

#include <glib.h>
#include <opencsd/c_api/opencsd_c_api.h>
#include "trace-element.h"

typedef struct CodeImage {
    uint64_t address;
    GBytes *bytes;
} CodeImage;

typedef struct DecodedTrace {
    GArray *elements;           /* of TraceElement */
    GArray *timestamps;         /* of uint64_t */
} DecodedTrace;

/* The first loadable segment of the ELF file at @path */
CodeImage load_code_image(const char *path);

/*
 * Decodes @size bytes from a trace unit with the registers in @config. Any
 * error is fatal. The caller frees the result with decoded_trace_clear().
 */
DecodedTrace decode_trace(ocsd_ete_cfg config, const uint8_t *bytes,
                          size_t size, const CodeImage *images, size_t count);

void decoded_trace_clear(DecodedTrace *trace);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DecodedTrace, decoded_trace_clear)

#endif
