"""Runs at power-up, except once after the host has asked for the REPL."""

import os

import panel

try:
    os.remove(panel.REPL_WANTED)
except OSError:
    panel.run()
