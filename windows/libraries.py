"""Card Rally and what it depends on, as built for Windows."""

import shutil
import subprocess
import sys
from importlib.metadata import Distribution, distributions
from pathlib import Path

from windows import python

_ROOT = Path(__file__).parent.parent
_CONSTRAINTS = _ROOT / "constraints.txt"


def build_wheel(release: str, folder: Path) -> Path:
    _uv("build", "--wheel", "--out-dir", folder, _ROOT)
    return folder / f"cardrally-{release}-py3-none-any.whl"


def add_libraries(program: Path, wheel: Path) -> list[str]:
    """Gives a line for each library that went in, with its licence."""
    target = program / "Lib/site-packages"
    # Not pip, which would choose the dependencies that Linux needs, whatever platform it is told.
    for_windows = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", python.VERSION]
    # Anything built here would be built for Linux. odfpy has no wheel, but is all Python.
    wheels = ["--only-binary", ":all:", "--no-binary", "odfpy"]
    into = ["--target", target, "--link-mode", "copy"]
    _uv("pip", "install", *for_windows, *wheels, *into, "--constraints", _CONSTRAINTS, wheel)
    shutil.rmtree(target / "bin")  # scripts for this computer
    for file in [*target.glob("*.dist-info/direct_url.json"), *target.rglob("*.po")]:
        file.unlink()  # a path on this computer, and the sources of translations

    libraries = [one for one in distributions(path=[str(target)]) if one.name != "cardrally"]
    pinned = _CONSTRAINTS.read_text("utf-8").lower().split()
    if loose := [pin for one in libraries if (pin := f"{one.name}=={one.version}").lower() not in pinned]:
        sys.exit(f"Windows also needs {' and '.join(loose)}. Add that to constraints.txt.")
    return sorted((f"{one.name} {one.version}: {_licence(one)}" for one in libraries), key=str.lower)


def _licence(library: Distribution) -> str:
    facts = library.metadata
    classes = [line for line in facts.get_all("Classifier", []) if line.startswith("License ::")]
    names = [line.rpartition(" :: ")[2] for line in classes]
    return ", ".join(facts.get_all("License-Expression") or names or facts.get_all("License", []))


def _uv(*arguments: object) -> None:
    command = [sys.executable, "-m", "uv", "--quiet", *map(str, arguments), "--python", sys.executable]
    subprocess.run(command, check=True)
