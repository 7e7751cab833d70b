#!/bin/sh
# Double-click this on a Mac to choose a new password for the installation's owner.
exec "$(dirname "$0")/Start on Mac.command" --reset-password
