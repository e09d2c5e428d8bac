@echo off
rem Test and measure Pegpond on this machine's graphics card, into one report. --help lists the options.
setlocal
call "%~dp0setup.cmd" requirements-dev.txt || exit /b
set "PYTHONPATH=%root%"
"%python%" -m benchmarks.card %*
