"""The machine's own Chromium, kept from talking to anything but loopback."""

import os
import shutil

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
TV = {"viewport": {"width": 1920, "height": 1080}}

# The headless shell is Chromium without the toolbar, whose own pages cost a second for each window.
_PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
PATH = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _PROGRAMS)), None)
LAUNCH = {
    "executable_path": PATH,
    "args": [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-gpu",  # Debian turns GPU drawing on, which without a GPU is emulated and slow
        "--disable-quic",
        "--disable-sync",
        "--no-first-run",
        "--no-proxy-server",
        # Names under .test lead to loopback without being a secure origin, as on a laptop's hotspot.
        "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ],
}
