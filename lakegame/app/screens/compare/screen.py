"""Compare, on the screen."""

from functools import partial

from textual.app import ComposeResult

from lakegame.app.looks import styles_beside
from lakegame.app.screens.compare.state import Comparing
from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.session import Session
from lakegame.app.widgets.curve import CurveChart
from lakegame.app.widgets.lines import Lines, Text
from lakegame.base.numerals import counted
from lakegame.render import comparison as pictures
from lakegame.render.art.picture import paint_picture
from lakegame.render.boards.board import paint_board
from lakegame.render.comparison import Shown
from lakegame.render.text import Line, Span, key, length, muted, spans, strong, tint

ROOM_FOR_FIGURES = 100


class CompareScreen(GameScreen[Comparing]):
    DEFAULT_CSS = styles_beside(__file__)
    HAS_SIDE = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._variants, self._curve = Lines("variants"), CurveChart("chart")

    def compose_board(self) -> ComposeResult:
        yield self._variants
        yield self._curve
        yield self.board

    def show_state(self) -> None:
        mode, shown = self.mode, self.mode.shown
        self.board.display = routes = mode.showing_policies and bool(shown)
        self._variants.display, self._curve.display = not routes, not routes and bool(mode.ticked)
        if routes:
            paint = paint_picture if self.board.can_draw else paint_board
            self.board.show(partial(pictures.paint_routes, mode.world, self._pair(), paint))
            return
        variants = self._list()
        self._variants.show(variants)
        self._variants.styles.min_width = min(max(map(length, variants)), self.app.size.width // 2)
        chart, title = None, pictures.title(mode.world, shown, mode.showing_training)
        if shown:
            optimal = mode.comparison.optimal
            chart = pictures.chart(mode.world, shown, optimal, mode.showing_training)
        self._curve.show_chart(chart, title, title[:1])

    def _pair(self) -> list[Shown]:
        """Two that are ticked, from the chosen one on."""
        mode, shown = self.mode, self.mode.shown
        before = sum(
            each.label in mode.results for each in mode.comparison.variants[: mode.variant]
        )
        first = max(min(before, len(shown) - 2), 0)
        return shown[first : first + 2]

    def _list(self) -> list[Line]:
        """A ticked variant has its letter in its box."""
        mode, lines = self.mode, list[Line]()
        measure = pictures.measure_of(mode.world, mode.shown, mode.showing_training)
        longest = max(len(variant.label) for variant in mode.comparison.variants)
        for index, variant in enumerate(mode.comparison.variants):
            box, name = Span(" "), muted(variant.label)
            if (place := mode.ticked.get(index)) is not None:
                box, name = pictures.tag(place), tint(pictures.colour(place), variant.label, True)
            cursor = strong("▸" if index == mode.variant else " ")
            line = spans([cursor, muted("["), box, muted("] "), name])
            if self.app.size.width >= ROOM_FOR_FIGURES:
                figure = ""
                if result := mode.results.get(variant.label):
                    estimate = pictures.estimate_of(result, measure, mode.showing_training)
                    figure = pictures.with_margin(estimate, measure)
                line.append(muted(" " * (longest - len(variant.label) + 2) + figure.ljust(12)))
            lines.append([span._replace(key=f"tick:{index}") for span in line])
        return lines

    def heading(self) -> Line:
        mode, comparison = self.mode, self.mode.comparison
        runs = counted(mode.seeds, "seed")
        if comparison.done < comparison.total:
            runs = f"{comparison.done} of {comparison.total} runs"
        world = mode.world.title.removeprefix("Frozen ")
        return [strong(f"Compare {mode.experiment}"), muted(f" · {runs} · {world}")]

    def has_left_the_page(self) -> bool:
        return self.mode.is_changed

    def story(self) -> Text:
        mode = self.mode
        if mode.comparison.error:
            return [str(mode.comparison.error)]
        if not mode.ticked:
            return [["Choose a variant with ↑ and ↓, and tick it with ", key("space"), "."]]
        if mode.busy:  # A verdict would change with every run.
            first_time = " The first time, each learner takes a few seconds to compile."
            return ["Training…" + ("" if mode.comparison.done else first_time)]
        optimal = mode.comparison.optimal
        result = pictures.verdict(mode.world, mode.shown, optimal, mode.showing_training)
        if mode.showing_policies:
            result = ["The median run of each. Dark arrows are on its likeliest way to win."]
        label, seed = mode.comparison.variants[mode.variant].label, mode.chosen_options["seed"]
        opens = f" opens one run in Train: {label} (↑↓), seed {seed} (←→)."
        return [result, "", [key("enter"), muted(opens)]]
