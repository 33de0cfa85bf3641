"""The stars that the player has earned in the campaign."""

from game.storage.keys import STARS_PREFIX, get_key_suffix
from game.storage.record_store import RecordStore
from game.storage.record_types import LevelStars


def read_stars(store: RecordStore) -> dict[str, int]:
    """Return the star count of each solved level, by `level_id`."""
    records = store.read_records(STARS_PREFIX, LevelStars)
    return {get_key_suffix(key): stars.star_count for key, stars in records.items() if stars.star_count}


def record_stars(store: RecordStore, level_id: str, star_count: int) -> None:
    """Store `star_count` if it exceeds the stored one, which another tab may have raised."""
    key = STARS_PREFIX + level_id
    if star_count > (store.read_record(key, LevelStars) or LevelStars(0)).star_count:
        store.write_record(key, LevelStars(star_count))
