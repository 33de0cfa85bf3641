"""Converts input to actions, and state to DOM commands. It calls neither pygame nor the DOM directly."""
