"""Compare, on the screen."""

from functools import partial

from rich.text import Text as RichText
from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import DataTable

from lakegame.analysis.compare.trials import LATE
from lakegame.app.looks import look_of, styles_beside
from lakegame.app.screens.compare.state import Comparing
from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.session import Session
from lakegame.app.widgets.curve import Curve
from lakegame.app.widgets.lines import Lines, Text
from lakegame.numerals import headline
from lakegame.render import comparison as pictures
from lakegame.render.canvas import Canvas
from lakegame.render.text import Line, as_text, key, muted, strong


class ResultsTable(DataTable[RichText], can_focus=False):
    def __init__(self) -> None:
        super().__init__(cursor_type="row")
        self._shown: list[list[RichText]] = []

    def show(self, rows: list[list[RichText]], chosen: int) -> None:
        if rows != self._shown:
            self._shown = rows
            self.clear(columns=True)
            name, *figures = pictures.HEADER
            self.add_columns(name, *(RichText(each, justify="right") for each in figures))
            self.add_rows(rows)
            # The table would work its size out only after it has first been shown, empty.
            columns = zip(pictures.HEADER, *rows, strict=True)
            self.styles.width = sum(max(map(len, column)) + 2 for column in columns)
            self.styles.height = len(rows) + 1
        self.move_cursor(row=chosen)


class CompareScreen(GameScreen[Comparing]):
    DEFAULT_CSS = styles_beside(__file__)
    HAS_SIDE = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._curves = [Curve("training"), Curve("greedy")]
        self._charts = Container(*self._curves, id="charts")
        self._table, self._chosen = ResultsTable(), Lines("chosen")
        self._results = Container(self._table, id="results")

    def compose_board(self) -> ComposeResult:
        yield self.board
        yield self._charts
        yield self._results

    def compose_lower(self) -> ComposeResult:
        yield self.explanation
        yield self._chosen

    def show_state(self) -> None:
        mode, comparison = self.mode, self.mode.comparison
        results = [mode.results.get(variant.label) for variant in comparison.variants]
        self.board.display = policies = mode.showing_policies and bool(mode.results)
        self._charts.display = self._results.display = not policies
        if policies:
            self.board.show(self._paint_policies)
        else:
            optimal = comparison.optimal if mode.results else 0.0
            charts = pictures.charts(mode.world, results, optimal, mode.variant)
            for curve, (title, chart) in zip(self._curves, charts.items(), strict=True):
                curve.show_chart(
                    chart if mode.results else None,
                    [strong(title)],
                    [strong(title.partition(",")[0])],
                )

        rows = []
        for index, (variant, result) in enumerate(zip(comparison.variants, results, strict=True)):
            name = as_text([pictures.tag(index), f" {variant.label}"], look_of(self.app))
            cells = pictures.cells(mode.world, result) if result else ["…"] * 4
            rows.append([name, *(RichText(cell, justify="right") for cell in cells)])
        self._table.show(rows, mode.variant)
        self._chosen.show([self._chosen_run()])

    def _paint_policies(self, width: int, height: int) -> Canvas:
        mode = self.mode
        found = [
            (index, (variant.label, mode.results[variant.label]))
            for index, variant in enumerate(mode.comparison.variants)
            if variant.label in mode.results
        ]
        room = pictures.policies_per_page(mode.world, width, height)
        first = min(mode.variant, len(found) - 1) // room * room
        page = dict(found[first : first + room])
        return pictures.paint_policies(mode.world, page, width, height, self.board.can_draw)

    def _chosen_run(self) -> Line:
        """This stays in view under a lesson's text too."""
        mode, comparison = self.mode, self.mode.comparison
        variant = comparison.variants[mode.variant]
        trial = variant.trials.get(mode.seed)
        score = f" scores {headline(mode.world.kind.measure, trial.greedy[-1])}" if trial else ""
        seed = f" Seed {comparison.first_seed + mode.seed}{score}"
        return [pictures.tag(mode.variant), seed, muted(f" · {variant.settings.brief}")]

    def heading(self) -> Line:
        mode, comparison = self.mode, self.mode.comparison
        runs = f"{mode.seeds} seeds"
        if comparison.done < comparison.total:
            runs = f"{comparison.done} of {comparison.total} runs{'' if mode.busy else ', stopped'}"
        world = mode.world.title.removeprefix("Frozen ")
        return [strong(f"Compare {mode.experiment}"), muted(f" · {runs} · {world}")]

    def story(self) -> Text:
        mode = self.mode
        if mode.comparison.error:
            return [str(mode.comparison.error)]
        if not mode.results and mode.busy:
            return ["Training… The first time, each learner takes a few seconds to compile."]
        about = [
            f"Greedy is the final score; training, the return in the last {LATE:.0%} of episodes.",
            "± and bands are 95% intervals. Near optimal is the median time to within 5%.",
        ]
        if mode.showing_policies:
            about = ["Each is the median seed's policy, lit where it really goes."]
        scored = f"Scored within {mode.world.horizon} steps. "
        return [
            *([muted(line)] for line in about),
            [muted(scored), key("enter"), " opens this run in Train:"],
        ]

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self.act(partial(self.mode.choose_variant, event.cursor_row))

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        if event.cursor_row == self._table.cursor_row != self.mode.variant:
            self.act(partial(self.mode.choose_variant, event.cursor_row))
