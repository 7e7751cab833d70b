"""A player's code is the car's number and a letter: 7A, 7B."""

import re

MAX_CAR_NUMBER = 99_999
_CODE = re.compile(r"#?\s*0*([1-9][0-9]{0,4})[\s-]*([A-Za-z]?)")


def parse_code(text: str) -> str | None:
    """`7`, `007` and `7a` all give 7A."""
    match = _CODE.fullmatch(text.strip())
    return f"{match[1]}{match[2].upper() or 'A'}" if match else None


def car_number(code: str) -> int:
    return int(code[:-1])
