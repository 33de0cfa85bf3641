"""The entry points for the browser and for a desktop window. No other package depends on the platform."""
