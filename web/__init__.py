"""The web page, the WebAssembly runtime, and the builder that turns the game into a static site."""
