"""The bean machine: beads that collide and heap up."""
