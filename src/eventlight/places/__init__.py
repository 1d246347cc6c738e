"""Places with coordinates, offline. The data is GeoNames' (geonames.org), under CC BY 4.0."""

from eventlight.places.gazetteer import gazetteer_digest
from eventlight.places.locating import Located, event_place, main_place, place_of

__all__ = ["Located", "event_place", "gazetteer_digest", "main_place", "place_of"]
