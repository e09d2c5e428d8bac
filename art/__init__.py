"""The sources of Treasure Dive's sprites and tune. `python -m art` makes the files again."""
