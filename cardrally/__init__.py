"""Wiring: settings, root URLs, the command line, the server, backups and the demo."""
