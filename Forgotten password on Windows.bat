@echo off
rem Double-click this on Windows to choose a new password for the installation's owner.
"%~dp0Start on Windows.bat" --reset-password
