"""Draws the game with pygame's GPU renderer. This package reads game state and never modifies it."""
