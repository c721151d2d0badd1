"""One table's result, as `score` and `doctor` both give it."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from lakegame.analysis.doctor.checkup import Checkup, Finding
from lakegame.analysis.doctor.diagnose import facts
from lakegame.base.numerals import figure, percent
from lakegame.exact.scoring import Score, score_policy
from lakegame.reports.as_json import score_as_json, yardsticks
from lakegame.reports.report import Report, standing
from lakegame.storage.tables.opening import Opened
from lakegame.training.settings import LearningOptions


class Grade:
    def __init__(self, opened: Opened, options: LearningOptions) -> None:
        """`options` are what the user says that it was trained with."""
        subject = opened.subject.knowing(options)
        # Grade at the world's γ and not the file's, or γ 0 would earn full marks.
        gamma = None if options.get("gamma") is None else subject.settings.gamma
        self.subject = replace(subject, optimal_gamma=gamma)
        self.world, self.notes, self.checkup = subject.world, opened.notes, Checkup(self.subject)
        self.score = self.checkup.score
        self.share = self.checkup.standards.mark(self.checkup.policy, gamma)
        self.firm: Score | None = None
        if opened.ice_unknown and (firm := self.checkup.standards.other_ice):
            self.firm = score_policy(firm.world, self.checkup.policy)

    @cached_property
    def main_finding(self) -> Finding | None:
        return next(iter(facts(self.checkup)), None)

    def as_json(self) -> dict[str, Any]:
        result = yardsticks(self.world, self.subject.optimal_gamma) | {
            "score": score_as_json(self.score),
            "share_of_optimal": self.share,
            "value_error": self.checkup.value_error,
            "notes": self.notes,
        }
        return result | ({"score_if_firm": score_as_json(self.firm)} if self.firm else {})

    def answer(self, report: Report) -> None:
        sentences = [standing("This table", self.score, self.world, self.subject.optimal_gamma)]
        if self.firm:
            unknown = "It is not known whether the ice was slippery. That is for slippery ice;"
            firm = f" on firm ice (--no-slippery) it wins {percent(self.firm.win_rate, 2)}."
            sentences.append([unknown, firm])
        report.answer(*sentences)

    def show_scores(self, report: Report) -> None:
        report.heading(self.world, self.notes)
        report.scores(
            {"this table": self.score}, self.world, self.subject.optimal_gamma, spread=True
        )
        if (error := self.checkup.value_error) is not None:
            gamma = self.checkup.gamma
            report.say(f"Where it matters, its values are {figure(error)} from Q* at γ {gamma:g}.")
