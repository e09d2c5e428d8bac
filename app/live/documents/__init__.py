"""Saving a user's work, and recovering what was not saved."""
