"""A flock, and a predator for the player to steer."""
