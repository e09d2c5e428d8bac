"""The picture of a bean machine."""
