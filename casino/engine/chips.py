"""Stakes are whole chips. Balances are in hundredths of a chip, so 5% of any stake is exact."""

CHIP = 100


def show_chips(hundredths: int) -> str:
    """`1,250`, but `1,249.75`."""
    whole, part = divmod(abs(hundredths), CHIP)
    return f"{'−' if hundredths < 0 else ''}{whole:,}" + (f".{part:02}" if part else "")
