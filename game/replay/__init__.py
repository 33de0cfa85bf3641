"""Recordings of finished games: playback, link encoding and rewinding."""
