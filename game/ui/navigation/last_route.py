"""Stores a feature's route in the last slot's record, so that the plain address reopens that route."""

from game.storage.keys import LAST_SLOT_KEY
from game.storage.record_store import RecordStore
from game.storage.record_types import Marker
from game.ui.urls import FEATURE_PARAMETERS, FeatureRoute


def write_last_feature_route(store: RecordStore, route: FeatureRoute) -> None:
    """`route.value` may contain only letters, digits and hyphens. A marker cannot contain a hyphen."""
    store.write_record(LAST_SLOT_KEY, Marker("_".join(route).replace("-", "_")))


def read_last_feature_route(store: RecordStore) -> FeatureRoute | None:
    """Return None if the latest drop was in a slot."""
    parameter, _, value = (store.read_record(LAST_SLOT_KEY, Marker) or Marker()).value.partition("_")
    return FeatureRoute(parameter, value.replace("_", "-")) if parameter in FEATURE_PARAMETERS else None
