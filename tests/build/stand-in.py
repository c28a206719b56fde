# SPDX-License-Identifier: GPL-2.0-or-later
"""Serves the current directory on loopback, and prints its URL.

FILE is cut short while FILE.short exists. It also answers as a proxy would,
but from the same directory. Requests are logged to stderr.
"""
import http.server
import os
import re


class Handler(http.server.SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(re.sub(r'^http://[^/]*', '', path))

    def copyfile(self, source, output):
        data = source.read()
        short = os.path.exists(source.name + '.short')
        output.write(data[:len(data) // 2] if short else data)


server = http.server.ThreadingHTTPServer(('127.0.0.1', 0), Handler)
print(f'http://127.0.0.1:{server.server_port}', flush=True)
server.serve_forever()
