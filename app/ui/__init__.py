"""The visitor's interface: captions, panels, buttons and labels."""
