"""The deterministic, headless game simulation. It accepts moves and emits events."""
