"""The water simulation that every pond scene holds."""
