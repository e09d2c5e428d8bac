"""Flocking in fix15 on a uniform grid."""
