"""Builds the Windows installer, on Linux. `bin/package` runs it."""
