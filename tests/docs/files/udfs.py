"""The function that the manual's page on Python names."""

from typing import Protocol


class Order(Protocol):
    qty: int


def grade(row: Order) -> str:
    return "large" if row.qty > 9 else "small"
