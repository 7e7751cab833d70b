"""The engine: cards, hands, ranking and prizes as pure functions. It knows no database."""
