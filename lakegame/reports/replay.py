"""The replay page: one HTML file that needs no server and no network.

All of its frames are drawn here. Its script only turns them.
"""

import base64
import gzip
import json
from string import Template

from lakegame.render.text import muted
from lakegame.render.values import Values
from lakegame.reports.frames import Frame, game_of, replay_frames
from lakegame.reports.html import asset, board_html, chart_html, line_html, styles
from lakegame.reports.report import shown_for
from lakegame.reports.runs import curve_title
from lakegame.training.source import StepSource
from lakegame.worlds.model import Floats
from lakegame.worlds.world import World


def replay_page(source: StepSource, about: str) -> str:
    """Its training up to where it stands, and then the greedy game. `about` says how it learned."""
    return _page(source.world, *replay_frames(source), about)


def table_page(world: World, q: Floats) -> str:
    return _page(world, [], game_of(world, Values.given(q)), "A Q-table")


def _page(world: World, training: list[Frame], game: list[Frame], about: str) -> str:
    frames = [_parts(frame) for frame in training + game]

    # It opens on the finished table, which is also what a reader with no scripts sees.
    first = max(len(training) - 1, 0)
    for parts in frames[len(training) :]:
        parts["chart"] = frames[first]["chart"]
    return Template(asset("replay.html")).substitute(
        frames[first],
        styles=styles("replay.css"),
        script=asset("replay.js"),
        name=line_html(world.title),
        variation=line_html([muted(f"{world.name}: {world.variation}")]),
        about=line_html([muted(about)]),
        first=first,
        last=len(frames) - 1,
        game=len(training),
        frames=_packed(frames),
    )


def _parts(frame: Frame) -> dict[str, str]:
    """The HTML for each place on the page, by its id."""
    world = frame.scene.world
    return {
        "board": board_html(frame.scene, shown_for(world, frame.scene.focus)),
        "title": line_html(frame.title),
        "text": line_html(frame.text),
        "chart": chart_html(frame.chart, curve_title(world)) if frame.chart else "",
    }


def _packed(frames: list[dict[str, str]]) -> str:
    """Each distinct piece once, and each frame as the numbers of its pieces."""
    pieces: dict[str, int] = {}
    numbered = [
        {place: pieces.setdefault(piece, len(pieces)) for place, piece in frame.items()}
        for frame in frames
    ]
    text = json.dumps({"pieces": list(pieces), "frames": numbered}, ensure_ascii=False)
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()
