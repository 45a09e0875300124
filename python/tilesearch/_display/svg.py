"""Boards as SVG. Light and dark differ as well as hue, so nothing needs colour vision."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from tilesearch._core import Board

PAPER, INK, FAINT = "#ffffff", "#1d2733", "#5f6b7a"
TRAY, TILE, PLACED, ACCENT = "#c9d1db", "#fffaf0", "#1f4e8c", "#c75b00"
MAX_SIDE = 24


def picture(width: float, height: float, body: str, caption: str = "") -> str:
    """A whole SVG. The caption, in lines, goes underneath."""
    lines = caption.splitlines()
    width = max([width, *(6.6 * len(line) + 16 for line in lines)])
    body += "".join(
        label(8, height + 8 + 16 * place, line, anchor="start") for place, line in enumerate(lines)
    )
    height += 16 * len(lines) + (4 if lines else 0)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" font-family="Helvetica,Arial,sans-serif" '
        'text-anchor="middle">'
        f'<rect width="100%" height="100%" rx="6" fill="{PAPER}"/>{body}</svg>'
    )


def label(
    x: float, y: float, text: str, size: int = 12, fill: str = FAINT, anchor: str = "middle"
) -> str:
    return (
        f'<text x="{x:g}" y="{y:g}" font-size="{size}" fill="{fill}" '
        f'text-anchor="{anchor}">{escape(text)}</text>'
    )


def at(x: float, y: float, body: str) -> str:
    return f'<g transform="translate({x:g} {y:g})">{body}</g>'


@dataclass(frozen=True)
class Frame:
    """The part of a board that is drawn, and the pixels of one cell."""

    shape: tuple[int, int]
    rows: range
    columns: range
    pitch: int

    @classmethod
    def around_blank(
        cls, board: Board, pitch: int | None = None, max_side: int = MAX_SIDE
    ) -> "Frame":
        def span(length: int, middle: int) -> range:
            first = max(0, min(middle - max_side // 2, length - max_side))
            return range(first, min(length, first + max_side))

        rows, columns = map(span, board.shape, board.blank)
        return cls(
            board.shape,
            rows,
            columns,
            pitch or max(26, min(56, 280 // max(len(rows), len(columns)))),
        )

    @property
    def margin(self) -> int:
        return max(1, self.pitch // 14)

    @property
    def width(self) -> int:
        return len(self.columns) * self.pitch + self.margin

    @property
    def height(self) -> int:
        return len(self.rows) * self.pitch + self.margin

    @property
    def omission(self) -> str:
        if (len(self.rows), len(self.columns)) == self.shape:
            return ""
        rows, columns = (f"{span.start}-{span.stop - 1}" for span in (self.rows, self.columns))
        return (
            f"Only rows {rows} and columns {columns} of the {self.shape[0]}x{self.shape[1]} board "
            "are shown."
        )

    def cells(self) -> Iterator[int]:
        return (row * self.shape[1] + column for row in self.rows for column in self.columns)

    def position(self, cell: int) -> str:
        row, column = divmod(cell, self.shape[1])
        offsets = column - self.columns.start, row - self.rows.start
        return " ".join(str(offset * self.pitch + self.margin) for offset in offsets)

    def tile(
        self,
        number: int,
        cell: int,
        is_placed: bool,
        animations: tuple[str, str, str] = ("", "", ""),
    ) -> str:
        """`animations` go into the tile's group, its face and its number."""
        side = self.pitch - self.margin
        face, ink = colours(is_placed)
        return (
            f'<g transform="translate({self.position(cell)})">{animations[0]}'
            f'<rect width="{side}" height="{side}" rx="{side // 7}" '
            f'fill="{face}">{animations[1]}</rect>'
            f'<text x="{side / 2:g}" y="{side / 2:g}" dy=".35em" '
            f'fill="{ink}">{number}{animations[2]}</text></g>'
        )

    def tray(self, tiles: str) -> str:
        """The tiles on their tray, which clips those that slide out of the frame."""
        digits = len(str(self.shape[0] * self.shape[1] - 1))
        size = self.pitch * min(
            0.5 if self.pitch > 24 else 0.68,
            1.2 / digits if digits > 2 else 0.55 if digits == 2 else 1,
        )
        return (
            f'<svg width="{self.width}" height="{self.height}" font-size="{size:.1f}" '
            'font-weight="600">'
            f'<rect width="100%" height="100%" rx="{self.pitch // 6}" fill="{TRAY}"/>{tiles}</svg>'
        )

    def draw(self, board: Board, goal: Board) -> str:
        tiles, wanted = board.tiles, goal.tiles
        return self.tray(
            "".join(
                self.tile(tiles[cell], cell, tiles[cell] == wanted[cell])
                for cell in self.cells()
                if tiles[cell]
            )
        )


def colours(is_placed: bool) -> tuple[str, str]:
    """The face and the number of a tile."""
    return (PLACED, PAPER) if is_placed else (TILE, INK)
