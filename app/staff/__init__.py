"""What the console's server, the supervisor and the process that draws all share. It stays light to import."""
