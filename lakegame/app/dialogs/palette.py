"""Every command, by name."""

from textual.command import CommandPalette

from lakegame.app.widgets.resizing import LatestSizeOnly


class Palette(LatestSizeOnly, CommandPalette):
    pass
