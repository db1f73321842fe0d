"""`harvest web`: finding and fetching pages, on a wiki or on the open web."""
