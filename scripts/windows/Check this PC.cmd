@echo off
setlocal
title Check this PC
"%~dp0python\python.exe" -m app.cli.portable doctor
set "status=%errorlevel%"
pause
exit /b %status%
