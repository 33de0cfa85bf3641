"""One module for each dialog, with its state and its actions."""
