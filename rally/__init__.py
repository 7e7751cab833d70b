"""Before the start: rallies, roles, cars, players, signatures, payments and the log."""
