"""Print a rally's check sheet as CSV, or its rules and prizes."""

import argparse
from pathlib import Path

from cardrally.commands.options import add_data_option
from cardrally.installation import open_installation
from scoring.errors import BadInput, quoted


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rally", metavar="RALLY", help="the rally's name in its address, such as demo")
    parser.add_argument("--rules", action="store_true", help="print the rules and prizes instead")
    parser.add_argument(
        "--output", metavar="FILE", type=Path, help="write it there in UTF-8, not to the screen"
    )
    add_data_option(parser)


def run(options: argparse.Namespace) -> None:
    open_installation(options.data)
    from finish.exports import check_sheet_csv, rules_json
    from rally.models import Rally

    rally = Rally.objects.filter(slug=options.rally.lower()).first()
    if rally is None:
        known = ", ".join(Rally.objects.values_list("slug", flat=True)) or "none yet"
        raise BadInput(f"There is no rally {quoted(options.rally)} here. The rallies are: {known}.")
    text = rules_json(rally) if options.rules else check_sheet_csv(rally)
    if not options.output:
        print(text, end="")
        return
    try:
        options.output.write_bytes(text.encode())
    except OSError as error:
        raise BadInput(f"Can't write {options.output}: {error.strerror}.") from error
