"""Features that the page downloads when they are first opened. docs/build.md explains how to add one."""
