"""The pond and the ripple tank."""
