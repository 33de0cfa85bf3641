"""Sound, vibration and screen-reader output."""
