"""Reading and validating what users write, and keeping what they store."""
