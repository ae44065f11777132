"""Checks, on the loopback address, that an installed kdscore serves the phone page."""

import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

command = [sys.argv[1], "phone", "--host", "127.0.0.1", "--port", "0", *sys.argv[2:]]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        link = next(line for line in server.stdout if line.startswith("http")).strip()
        fetch = build_opener(ProxyHandler({})).open
        assert b'type="file"' in fetch(link).read()
        for name in "script.js", "photos.js", "icon.png", "kdscore.webmanifest":
            assert fetch(f"{link}static/{name}").read()
    finally:
        server.terminate()
