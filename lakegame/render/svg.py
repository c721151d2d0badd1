"""A canvas as a picture for slides."""

from io import StringIO

from rich.console import Console
from rich.segment import SegmentLines

from lakegame.render.canvas import Canvas
from lakegame.render.look import Look

# Rich's own template fetches a font from the web whenever the picture is opened.
TEMPLATE = """<svg xmlns="http://www.w3.org/2000/svg"
 viewBox="0 0 {terminal_width} {terminal_height}">
<style>
.{unique_id}-matrix {{ font: {char_height}px "DejaVu Sans Mono", Menlo, Consolas, monospace; }}
{styles}
</style>
<defs>{lines}</defs>
{backgrounds}
<g class="{unique_id}-matrix">{matrix}</g>
</svg>
"""


def as_svg(canvas: Canvas, look: Look) -> str:
    console = Console(file=StringIO(), width=canvas.width, record=True, color_system="truecolor")
    lines = [canvas.segments(y, look) for y in range(canvas.height)]
    console.print(SegmentLines(lines, new_lines=True), end="")
    return console.export_svg(title="lakegame", code_format=TEMPLATE)
