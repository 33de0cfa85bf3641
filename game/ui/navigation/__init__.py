"""Switching between games: links, new games, rewinding, other tabs and midnight."""
