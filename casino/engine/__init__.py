"""The rules of the table, as pure functions on the cards and totals of `scoring`."""
