"""Melon Drop: drop fruit, merge twins, grow a watermelon."""
