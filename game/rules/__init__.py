"""Immutable game parameters and pure functions. No physics engine, clock or I/O is used here."""
