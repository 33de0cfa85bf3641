"""Persists player data as versioned JSON in a key-value store. docs/storage.md specifies the formats."""
