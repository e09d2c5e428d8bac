"""Effects on a finished picture: the VGA look, the cross-fade and the flash limiter."""
