@echo off
rem Install what is missing, then run `pegpond` with these arguments.
setlocal
call "%~dp0setup.cmd" requirements.txt || exit /b
"%python%" "%root%\main.py" %*
