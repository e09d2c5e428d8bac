"""What the games share: a base class, steering, and ball, paddle and brick logic in fix15 integers."""
