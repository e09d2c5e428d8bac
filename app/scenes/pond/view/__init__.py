"""The picture of the pond and of the tank."""
