"""Player progress: autosave, results, leaderboards, daily tries, statistics and achievements."""
