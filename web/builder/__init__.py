"""Builds the static site. Imports are relative, because the installed package is `melon_drop.web`."""
