@echo off
rem Double-click this on Windows. It takes the options of `cardrally open`. See docs\install.md.
setlocal
title Card Rally
pushd "%~dp0"
if not exist bin\install.py goto still_zipped

rem One that is there stops working when its Python is removed.
.venv\Scripts\python.exe -c "pass" >nul 2>&1
if "%errorlevel%"=="0" goto install

set "python="
call :consider py -3
call :consider python
rem On ARM, those two may lead to the ARM64 Python though the x64 one is there too.
for /l %%V in (319,-1,311) do call :consider "%LOCALAPPDATA%\Programs\Python\Python%%V\python.exe"
for /l %%V in (319,-1,311) do call :consider "%ProgramFiles%\Python%%V\python.exe"
if not defined python goto no_python
%python% -m venv --clear .venv
if errorlevel 1 goto failed

:install
.venv\Scripts\python.exe bin\install.py
if errorlevel 1 goto failed
.venv\Scripts\python.exe -m cardrally open %*
exit /b %errorlevel%

:consider
if defined python exit /b
%* -c "import sys, sysconfig; assert sys.version_info >= (3, 11) and sysconfig.get_platform() == 'win-amd64'" >nul 2>&1
if "%errorlevel%"=="0" set python=%*
exit /b

:still_zipped
echo This file needs the rest of its folder. Right-click the ZIP file,
echo choose Extract All, and double-click this file in the new folder.
goto failed

:no_python
echo Card Rally needs Python 3.11 or later. Get it from
echo     https://www.python.org/downloads/windows/
echo Take the "64-bit" installer, on an ARM laptop too.
echo Then double-click this file again.

:failed
pause
exit /b 1
