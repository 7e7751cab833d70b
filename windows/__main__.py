import subprocess
import tempfile
from importlib.metadata import version
from pathlib import Path

from windows.libraries import add_libraries, build_wheel
from windows.python import add_python

HERE = Path(__file__).parent
RELEASE = version("cardrally")
INSTALLER = HERE.parent / f"dist/CardRally-{RELEASE}-setup.exe"


def main() -> None:
    wheel = build_wheel(RELEASE, INSTALLER.parent)
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, "program")
        parts = add_python(program, Path(scratch, "conda")) + add_libraries(program, wheel)
        notice = (HERE / "licences.txt").read_text("utf-8") + "\n".join(parts) + "\n"
        (program / "licences/README.txt").write_text(notice, "utf-8", newline="\r\n")
        values = [f"-DVERSION={RELEASE}", f"-DPROGRAM={program}", f"-DINSTALLER={INSTALLER}"]
        subprocess.run(["makensis", "-V2", "-WX", *values, HERE / "installer.nsi"], check=True)
    print(wheel, INSTALLER, sep="\n")


if __name__ == "__main__":
    main()
