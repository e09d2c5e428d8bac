@echo off
rem Install what is missing, then lint, check types, and run the tests that need nothing of Linux.
setlocal
call "%~dp0setup.cmd" requirements-dev.txt || exit /b
cd /d "%root%"
set "PATH=%root%\.venv\Scripts;%PATH%"
ruff check || exit /b
ruff format --check || exit /b
mypy main.py app compute hw_bridge presets shaders || exit /b
lint-imports || exit /b
pytest tests/compute tests/app/drawing/test_passes.py tests/test_stored.py %*
