"""Where a board's cells are on its canvas."""

from typing import NamedTuple

from lakegame.worlds.kind import Cell, WorldKind

TALLEST_CELL = 11


class Grid(NamedTuple):
    """Which cells are seen, and how large."""

    rows: range
    columns: range
    cell_width: int
    cell_height: int
    gap: int

    @classmethod
    def fitting(cls, kind: WorldKind, width: int, height: int, focus: Cell) -> "Grid":
        cell_height = min((height - 1) // kind.rows - 1, TALLEST_CELL)
        if height in (2 * kind.rows, 4 * kind.rows):
            # The top row is used only if that makes room for gaps, or for all four values.
            cell_height += 1
        cell_width = (width - 1) // kind.columns - 1
        if cell_height >= 1 and cell_width >= 3:
            # Characters are about twice as tall as wide; numbers need a little more than square.
            cell_height = min(cell_height, max(1, (cell_width + 1) // 2))
            cell_width = min(cell_width, max(3 * cell_height + 2, 7))
            return cls(range(kind.rows), range(kind.columns), cell_width, cell_height, 1)
        fitting = (n for n in (8, 5) if n * kind.columns <= width and kind.rows <= height)
        cell_width = next(fitting, 3)
        rows = _around(focus[0], height, kind.rows)
        return cls(rows, _around(focus[1], width // cell_width, kind.columns), cell_width, 1, 0)

    @property
    def size(self) -> tuple[int, int]:
        return self.corner((self.rows.stop, self.columns.stop))

    def shows(self, cell: Cell) -> bool:
        return cell[0] in self.rows and cell[1] in self.columns

    def corner(self, cell: Cell) -> tuple[int, int]:
        x = (cell[1] - self.columns.start) * (self.cell_width + self.gap) + self.gap
        return x, (cell[0] - self.rows.start) * (self.cell_height + self.gap) + self.gap

    def middle(self, cell: Cell) -> tuple[int, int]:
        x, y = self.corner(cell)
        return x + (self.cell_width - 1) // 2, y + (self.cell_height - 1) // 2

    def cell_at(self, x: int, y: int) -> Cell:
        """Beside the board, this is a cell that the world does not have."""
        row = self.rows.start + (y - self.gap) // (self.cell_height + self.gap)
        return row, self.columns.start + (x - self.gap) // (self.cell_width + self.gap)


def _around(centre: int, room: int, count: int) -> range:
    first = min(max(centre - room // 2, 0), max(count - room, 0))
    return range(first, min(first + room, count))
