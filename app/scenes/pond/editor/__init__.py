"""Drawing and dragging the things in a tank."""
