"""Compare."""

from collections.abc import Sequence

from lakegame.analysis.compare.trials import LATE
from lakegame.game.comparing import Comparing
from lakegame.numerals import headline
from lakegame.render import comparison as pictures
from lakegame.render.canvas import Canvas, Zone
from lakegame.render.scene import Scene
from lakegame.render.sliders import paint_track
from lakegame.render.text import Line, Span, badge, key, muted, strong
from lakegame.render.views.view import View

WIDTHS = (14, 15, 14, 7)


class ComparingView(View[Comparing]):
    @property
    def title(self) -> str:
        return f"Compare {self.mode.experiment} · {self.world.title}"

    def make_scene(self) -> Scene:
        return Scene.at_start(self.world)

    def board(self, width: int, height: int) -> Canvas:
        mode, canvas = self.mode, Canvas(width, height)
        variants = mode.comparison.variants
        results = [mode.results.get(variant.label) for variant in variants]
        if not mode.results:
            canvas.centre(
                height // 2, [muted("Training… A learner's first use compiles it." * mode.busy)]
            )
        elif mode.showing_policies:
            found = [(i, (variants[i].label, result)) for i, result in enumerate(results) if result]
            room = pictures.policies_per_page(self.world, width - 2, height)
            first = min(mode.variant, len(found) - 1) // room * room
            canvas.paste(
                1,
                0,
                pictures.paint_policies(
                    self.world, dict(found[first : first + room]), width - 2, height
                ),
            )
        else:
            table_at = height - len(variants) - 1
            curves = pictures.paint_curve_pair(
                self.world,
                results,
                mode.comparison.optimal,
                width - 2,
                table_at - (height > 20),
                mode.variant,
            )
            canvas.paste(1, 0, curves)
            self._table(canvas, table_at)
        return canvas

    def _table(self, canvas: Canvas, y: int) -> None:
        def spaced(cells: Sequence[str]) -> str:
            return "".join(cell.rjust(width) for cell, width in zip(cells, WIDTHS, strict=True))

        mode, left = self.mode, max((canvas.width - 78) // 2, 0)
        canvas.write(left + 28, y, [strong(spaced(pictures.HEADER[1:]))])
        for index, variant in enumerate(mode.comparison.variants):
            name = f" {variant.label}"[:24]
            label = badge("accent", f"{name} ◂") if index == mode.variant else Span(name)
            canvas.write(left + 1, y + 1 + index, [pictures.tag(index), label])
            if result := mode.results.get(variant.label):
                canvas.write(left + 28, y + 1 + index, spaced(pictures.cells(self.world, result)))
            canvas.zones.append(Zone(left, y + 1 + index, 78, 1, "point", "variant", index))

    def story(self) -> Sequence[Line | str]:
        mode, comparison = self.mode, self.mode.comparison
        if comparison.error:
            return [str(comparison.error)]
        variant = comparison.variants[mode.variant]
        trial = variant.trials.get(mode.seed)
        score = f" scores {headline(self.world.kind.measure, trial.greedy[-1])}" if trial else ""
        chosen: Line = [
            pictures.tag(mode.variant),
            f" Seed {comparison.first_seed + mode.seed}{score}. ",
            key("enter"),
            " opens that run in Train.",
        ]
        about = [
            f"Greedy is the final score; training, the return in the last {LATE:.0%} of episodes.",
            "± and bands are 95% intervals. Near optimal is the median time to within 5%.",
        ]
        if mode.showing_policies:
            about = ["Each is the median seed's policy, lit where it really goes."]
        return [chosen, f"  {variant.settings.brief}", *([muted(line)] for line in about)]

    def status(self, canvas: Canvas) -> None:
        comparison = self.mode.comparison
        stopped = ", stopped" * (comparison.done < comparison.total and not self.mode.busy)
        count = f"{comparison.done} of {comparison.total} runs{stopped}"
        count += f" · scored within {self.world.horizon} steps"
        canvas.right(0, count)
        paint_track(canvas, 0, 0, canvas.width - 56, comparison.done / comparison.total, "progress")
