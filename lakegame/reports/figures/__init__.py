"""What needs matplotlib, and so is imported only when a figure is asked for."""

import io

from matplotlib.figure import Figure


class ShownFigure(Figure):
    """A notebook shows it, even if pyplot has never been used there."""

    def _repr_png_(self) -> bytes:
        buffer = io.BytesIO()
        self.savefig(buffer, format="png")
        return buffer.getvalue()
