"""Keyboard, gamepad and pointer input, converted to aim and actions."""
