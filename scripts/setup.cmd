@echo off
rem Called by run.cmd and test.cmd with a file of pins. Installs it and the checkout, unless that is done already.
set "root=%~dp0.."
set "python=%root%\.venv\Scripts\python.exe"
if exist "%python%" goto packages
rem python-rtmidi has no wheels from Python 3.13.
py -3.12 -m venv "%root%\.venv" 2>nul || py -3.11 -m venv "%root%\.venv" 2>nul
if exist "%python%" goto packages
echo Pegpond needs 64-bit Python 3.11 or 3.12, with its py launcher. 1>&2
exit /b 2

:packages
fc /b "%root%\%1" "%root%\.venv\%1.installed" >nul 2>&1 && exit /b 0
echo Installing Python packages into .venv 1>&2
"%python%" -m pip install --quiet --requirement "%root%\%1" --editable "%root%" 1>&2 || exit /b 1
copy /y "%root%\%1" "%root%\.venv\%1.installed" >nul
