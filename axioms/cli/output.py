"""What a command hands back to be printed."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Output(NamedTuple):
    text: str
    data: Mapping[str, Any]
    exit_code: int = 0
