"""The DOM components around the bowl."""
