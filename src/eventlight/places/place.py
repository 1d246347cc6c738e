"""A town, county, region or country."""

import math
from typing import NamedTuple

CITY, COUNTY, REGION, COUNTRY = LEVELS = "city", "county", "region", "country"
KILOMETRES_A_DEGREE = 111.2
# How far from its middle a county is taken to reach, in kilometres.
COUNTY_RADIUS = 60


class Place(NamedTuple):
    """`country` and `region` are GeoNames' codes. An area lies at its middle town, and has its towns' population."""

    level: str
    name: str
    country: str
    region: str
    latitude: float
    longitude: float
    population: int

    def kilometres_to(self, other: "Place") -> float:
        """Close to the truth for places near each other, which is all that is asked."""
        east = ((self.longitude - other.longitude + 180) % 360 - 180) * math.cos(math.radians(self.latitude))
        return KILOMETRES_A_DEGREE * math.hypot(self.latitude - other.latitude, east)

    def holds(self, other: "Place") -> bool:
        """Whether the other is this place or lies in it."""
        if self.level == COUNTRY or self.country != other.country:
            return self.country == other.country
        if self.level == CITY or self.region != other.region:
            return self == other
        return self.level == REGION or (other.level != REGION and self.kilometres_to(other) < COUNTY_RADIUS)
