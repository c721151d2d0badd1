"""Bits of text that several screens share."""

from lakegame.app.pace import FLAT_OUT
from lakegame.base.numerals import brief_count, counted, plain
from lakegame.render.look import Ink
from lakegame.render.text import Line, Span, badge, muted, tint
from lakegame.worlds.episode import Episode


def pace_label(running: bool, speed: float | None) -> Line:
    """With no speed, it sets its own."""
    words = "flat out" if speed == FLAT_OUT else "auto"
    if speed and speed != FLAT_OUT:
        words = f"{brief_count(speed).replace('.0', '')}/s"
    sign = tint("good", "▶ ") if running else muted("‖ ")
    return [sign._replace(key="space"), Span(words) if running else muted(words)]


def ending(episode: Episode, winner: str) -> Line:
    if episode.won:
        verdict = badge("good", f" {winner} WON ")
    else:
        verdict = badge("bad", " OUT OF TIME " if episode.timed_out else " GAME OVER ")
    after = f" after {counted(episode.steps, 'step')}"
    if episode.world.kind.measure == "win_rate" and episode.total_return == episode.won:
        return [verdict, f"{after}."]
    return [verdict, f"{after}, return {plain(episode.total_return)}."]


def game_figures(episode: Episode) -> list[tuple[str, str]]:
    """Return and penalties come in once they say more than whether the game was won."""
    limit = episode.world.max_steps
    figures = [("steps", f"{episode.steps:,}" + (f" of {limit:,}" if limit else ""))]
    if episode.world.kind.measure == "mean_return" or episode.total_return != episode.won:
        figures.append(("return", plain(episode.total_return)))
    ended_by_it = episode.last and episode.last.penalty and episode.last.terminated
    if episode.penalties and not ended_by_it:
        figures.append(("penalties", f"{episode.penalties:,}"))
    return figures


def chips(choices: dict[str, str], chosen: str) -> Line:
    """One of a few things to choose by a click: each name, with its command's key."""
    return [
        badge("accent", f"[{name}]") if name == chosen else Span(f" {name} ", Ink("muted"), key)
        for name, key in choices.items()
    ]
