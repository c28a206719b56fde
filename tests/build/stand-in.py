# SPDX-License-Identifier: GPL-2.0-or-later
"""Serves the current directory on loopback, and prints its URL.

A reply stops at the middle of FILE while FILE.short exists, and after a fifth
of it while FILE.flaky does. Range is ignored while FILE.whole exists. It also
answers as a proxy would, but from the same directory. Requests are logged to
stderr.
"""
import http.server
import os
import re


class Handler(http.server.SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(re.sub(r'^http://[^/]*', '', path))

    def do_GET(self):
        path = self.translate_path(self.path)
        if not os.path.isfile(path):
            self.send_error(404)
            return
        with open(path, 'rb') as file:
            data = file.read()
        start, end = 0, len(data)
        wanted = re.fullmatch(r'bytes=(\d+)-', self.headers.get('Range', ''))
        if wanted and not os.path.exists(path + '.whole'):
            start = int(wanted[1])
            if start >= end:
                self.send_error(416)
                return
            self.send_response(206)
            self.send_header('Content-Range', f'bytes {start}-{end - 1}/{end}')
        else:
            self.send_response(200)
        self.send_header('Content-Length', end - start)
        self.end_headers()
        if os.path.exists(path + '.short'):
            end //= 2
        elif os.path.exists(path + '.flaky'):
            end = start + end // 5
        self.wfile.write(data[start:end])


server = http.server.ThreadingHTTPServer(('127.0.0.1', 0), Handler)
print(f'http://127.0.0.1:{server.server_port}', flush=True)
server.serve_forever()
