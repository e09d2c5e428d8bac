"""The knob arcade: a menu and its games, each on a 240x320 field in a cabinet."""
