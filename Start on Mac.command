#!/bin/sh
# Double-click this on a Mac. It takes the options of `cardrally open`. See docs/install.md.
set -eu
root="$(cd "$(dirname "$0")" && pwd)"
"$root/bin/setup"
exec "$root/.venv/bin/python" -m cardrally open "$@"
