"""The window's side of the staff's console, and their panel on the glass."""
