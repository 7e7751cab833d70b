#!/usr/bin/env python
"""Django's own commands, for developers. Clubs use the `cardrally` command."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardrally.settings")
    execute_from_command_line(sys.argv)
