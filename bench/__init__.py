"""`bin/bench`. It is not part of the wheel."""
