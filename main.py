"""`python main.py ...` is the same as `pegpond ...`."""

from app.cli import main

if __name__ == "__main__":
    main()
