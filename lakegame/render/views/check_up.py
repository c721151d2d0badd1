"""The check-up."""

from collections.abc import Sequence

from lakegame.analysis.doctor.checkup import Finding
from lakegame.game.clinic import CheckUp
from lakegame.render.canvas import Canvas, Zone
from lakegame.render.scene import Scene
from lakegame.render.text import Line, badge, key, muted, strong, tint
from lakegame.render.views.view import View


def cause_of(finding: Finding) -> Line:
    sign = badge("bad", " ! ") if finding.alarm else badge("good", " ✓ ")
    return [sign, strong(f" {finding.cause}.")]


class CheckUpView(View[CheckUp]):
    @property
    def title(self) -> str:
        return "Check-up"

    def make_scene(self) -> Scene:
        finding, desk = self.mode.current, self.mode.desk
        flagged = finding.states if finding else ()
        return Scene(
            self.world, desk.values, flagged[0] if flagged else desk.run.state, flagged=flagged
        )

    def side(self, canvas: Canvas) -> None:
        current, y = self.mode.current, 1
        for index, finding in enumerate(self.mode.findings or ()):
            chosen = finding is current
            colour = "muted" if not chosen else "bad" if finding.alarm else "good"
            top, y = (
                y,
                canvas.paragraphs(y, [[tint(colour, f"{index + 1}. {finding.cause}", chosen)]]),
            )
            canvas.zones.append(Zone(0, top, canvas.width, y - top, "point", "finding", index))
            y = canvas.paragraphs(y, [finding.evidence] * chosen) + 1

    def story(self) -> Sequence[Line | str]:
        finding = self.mode.current
        if finding is None:
            if self.mode.findings is None:
                return [[muted("Working it out…")]]
            return ["Nothing is wrong so far. Finish training (3, then f) for a full check-up."]
        apply: Line = [key("x"), " applies it. "] if finding.remedy else []
        return [[*apply, strong("Fix: " * finding.alarm), finding.fix]]
