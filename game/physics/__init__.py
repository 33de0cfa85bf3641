"""The pymunk adapter. No other package imports pymunk; the interface uses only ids and numbers."""
