"""The main loop, and what connects the host to the user interface and the renderer."""
