from rally.models import Rally


def public_name(name: str, rally: Rally) -> str:
    """`Ann L.`, if the rally keeps surnames off its public pages."""
    if not rally.short_names:
        return name
    return " & ".join(_short(person) for person in name.split(" & "))


def _short(name: str) -> str:
    words = name.partition(",")[0].split()
    return f"{words[0]} {words[-1][0]}." if len(words) > 1 else "".join(words)
