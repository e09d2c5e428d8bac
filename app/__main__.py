"""`python -m app ...` is the same as `pegpond ...`."""

from app.cli import main

main()
