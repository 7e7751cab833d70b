"""A Python for Windows, from conda-forge's packages, that no other Python on the computer can disturb."""

import json
import shutil
import subprocess
from pathlib import Path, PurePosixPath

VERSION = "3.14"
# Card Rally uses none of these, but for the C runtime, which is part of Windows 10, and pip's own tzdata.
_UNUSED = {"ca-certificates", "pip", "tk", "tzdata", "ucrt", "vcomp14"}
_UNUSED_MODULES = {"__pycache__", "ensurepip", "idlelib", "instrumented", "test", "tkinter", "turtledemo"}


def add_python(program: Path, scratch: Path) -> list[str]:
    """Gives a line for each package that went in, with its licence."""
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(scratch), "--platform", "win-64"]
    subprocess.run([*create, "--override-channels", "-c", "conda-forge", f"python={VERSION}"], check=True)
    parts = []
    for record in sorted(scratch.glob("conda-meta/*.json")):
        package = json.loads(record.read_text("utf-8"))
        places = {file: place for file in package["files"] if (place := _place(PurePosixPath(file)))}
        if package["name"] in _UNUSED or not places:
            continue
        for file, place in places.items():
            (program / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(scratch / file, program / place)
        # SQLite is in the public domain, and has none.
        if (licences := Path(package["extracted_package_dir"], "info/licenses")).is_dir():
            shutil.copytree(licences, program / "licences" / package["name"])
        parts.append(f"{package['name']} {package['version']}: {package['license']}")
    # With this file Python ignores the registry, PYTHONHOME, PYTHONPATH and the user's own packages.
    (program / "python._pth").write_text("DLLs\nLib\nLib\\site-packages\n")
    return parts


def _place(file: PurePosixPath) -> PurePosixPath | None:
    """Where a package's file goes, if it is needed to run."""
    if file.match("Library/bin/*.dll"):
        return PurePosixPath(file.name)  # Windows looks beside python.exe before it looks along PATH
    if file.parts[0] in ("DLLs", "Lib"):
        return file if _UNUSED_MODULES.isdisjoint(file.parts) else None
    return file if len(file.parts) == 1 and file.suffix in (".dll", ".exe") else None
