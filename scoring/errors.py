class BadInput(ValueError):
    """Something that a person typed or saved. The message names the cause and the way out."""


def quoted(text: object, limit: int = 40) -> str:
    """A person's text, cut short enough to stand in a message."""
    shown = str(text)
    return f'"{shown[:limit]}…"' if len(shown) > limit else f'"{shown}"'
