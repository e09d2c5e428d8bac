"""Renders a preset of each kind into the current folder. Linux and Windows both run this."""

import sys

from app.cli import cli

RENDERS = {
    "galton": "--steps 400 --csv galton.csv --wav galton.wav",
    "beads": "--steps 120",
    "pond-fish": "--steps 30",
    "ripple-double-slit": "--steps 20 --set probes=[] --size 320x180",
    "boids-swarm": "--steps 30 --set boids=500",
    "treasure-dive": "--steps 120 --png treasure-dive.png",
}

if __name__ == "__main__":
    for preset, options in RENDERS.items():
        cli(["render", preset, "--seed=5", f"--save={preset}.npz", *options.split()], standalone_mode=False)
    cli(["render", "beads-rain", "--steps=150", "--json", f"--camera={sys.argv[1]}"], standalone_mode=False)
