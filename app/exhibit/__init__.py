"""Running unattended: attract mode, the supervisor, and what staff are left to read."""
