"""Computer opponents and the lookahead that they use."""
