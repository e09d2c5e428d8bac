"""`pegpond bench`: what this machine holds."""
