"""The page "This computer", and what it shares with the process that watches the server.

`choices`, `ports` and `running` do without Django, since that process never starts it.
"""
