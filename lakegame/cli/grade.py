"""One table's result, as `score` and `doctor` both give it."""

from dataclasses import asdict
from functools import cached_property
from typing import Any

from lakegame.analysis.diagnose import diagnose
from lakegame.analysis.exam import Finding
from lakegame.analysis.standards import standards_of
from lakegame.cli.report import Page, yardsticks
from lakegame.exact.scoring import Score, score_policy
from lakegame.figures import percent
from lakegame.files.tables.opening import Opened
from lakegame.learning.settings import read_gamma


class Grade:
    def __init__(self, opened: Opened, gamma: str | None = None) -> None:
        self.case, self.notes = opened.case.knowing({"gamma": gamma}), opened.notes
        self.world, self.gamma = self.case.world, self.case.settings.gamma
        policy, standards = self.case.q.argmax(axis=1), standards_of(self.world)
        self.score = score_policy(self.world, policy)
        # A table's own discount must not set its own bar, or γ 0 would earn full marks.
        self.share = standards.share(self.score, read_gamma(gamma))
        self.firm: Score | None = None
        if opened.ice_unknown and standards.other_ice:
            self.firm = score_policy(standards.other_ice.world, policy)

    @cached_property
    def main_finding(self) -> Finding | None:
        return next(diagnose(self.case), None)

    def as_json(self) -> dict[str, Any]:
        result = yardsticks(self.world, self.gamma) | {"score": asdict(self.score)}
        result |= {"share_of_optimal": self.share, "notes": self.notes}
        return result | ({"score_if_firm": asdict(self.firm)} if self.firm else {})

    def show_scores(self, page: Page) -> None:
        page.scores({"this table": self.score}, self.world, self.gamma)
        if self.firm:
            page.say(
                "",
                "A table cannot say whether the ice was slippery. Those figures are for slippery",
                f"ice; on firm ice (--no-slippery) it wins {percent(self.firm.win_rate, 2)}.",
            )
