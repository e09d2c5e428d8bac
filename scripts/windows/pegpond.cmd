@"%~dp0python\python.exe" -m app.cli.portable %*
