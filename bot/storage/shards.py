from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, true

_TIMESTAMP_SHIFT = 2**22


@dataclass(frozen=True)
class Shards:
    """The servers that this process answers for. With no ids, all of them."""

    count: int = 1
    ids: Sequence[int] = ()

    def __str__(self) -> str:
        return f"{','.join(map(str, self.ids))} of {self.count}" if self.ids else "all"

    def __contains__(self, guild: int) -> bool:
        return not self.ids or guild // _TIMESTAMP_SHIFT % self.count in self.ids

    def covers(self, guild: ColumnElement[int]) -> ColumnElement[bool]:
        return (guild // _TIMESTAMP_SHIFT % self.count).in_(self.ids) if self.ids else true()
