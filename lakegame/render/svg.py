"""A screen as a picture for slides."""

from io import StringIO

from rich.console import Console, RenderableType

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


def as_svg(screen: RenderableType, width: int, height: int) -> str:
    console = Console(
        file=StringIO(), width=width, height=height, record=True, color_system="truecolor"
    )
    console.print(screen, end="")
    return console.export_svg(title="lakegame", code_format=TEMPLATE)
