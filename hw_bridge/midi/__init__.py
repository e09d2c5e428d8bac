"""MIDI controllers."""
