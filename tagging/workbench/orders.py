"""The orders of a concordance. Light to import, since a command's option names them."""

from enum import StrEnum


class Order(StrEnum):
    SENSE = "sense"
    LEFT = "left"
    RIGHT = "right"
    CONFIDENCE = "confidence"
    SOURCE = "source"
