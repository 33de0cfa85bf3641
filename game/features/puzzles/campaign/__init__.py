"""The campaign's worlds and levels, in playing order."""

from game.features.puzzles.campaign import world_1, world_2, world_3, world_4, world_5

WORLDS = (world_1.WORLD, world_2.WORLD, world_3.WORLD, world_4.WORLD, world_5.WORLD)
LEVELS = tuple(level for world in WORLDS for level in world.levels)
