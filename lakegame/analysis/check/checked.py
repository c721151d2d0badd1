"""The result of checking a script or a cell that has ended."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from lakegame.analysis.check.judging.inference import Rule
from lakegame.analysis.check.judging.judge import JudgedRun, judge
from lakegame.analysis.check.judging.source_code import Bug
from lakegame.analysis.check.judging.update_bugs import other_rule
from lakegame.analysis.check.observed import Observed
from lakegame.analysis.check.settings_seen import subject_of
from lakegame.analysis.doctor.checkup import Checkup, Finding
from lakegame.analysis.doctor.diagnose import diagnose, facts

BUG, NO_BUG, NOT_JUDGED, FAILED = "bug", "no-bug", "not-judged", "failed"


class Checked:
    """The bugs are those of all its runs. The rest is of the main one."""

    def __init__(self, observed: Observed, required: str | None = None) -> None:
        self.observed = observed
        recordings = [run.so_far() for run in observed.runs if run.steps]
        judged = [each for one in recordings for each in judge(one, observed.texts, required)]
        self.runs = [run for run in judged if run.training.episodes]
        """Those that train. A table that only plays is no run, unless there is no other."""
        self.runs = self.runs or sorted(judged, key=lambda run: len(run.recording.steps))[-1:]
        self.main = main = _main_run(self.runs, required)
        self.last = judged[-1] if judged else None
        self.notes = [*observed.notes, *(main.notes if main else []), *_head_starts(self.runs)]

        bugs: dict[object, Bug] = {}
        for run in [main, *self.runs] if main else []:
            bugs |= {(b.kind, b.place): b for b in run.bugs if (b.kind, b.place) not in bugs}
        self.bugs = list(bugs.values())
        if required and main and main.rule and main.rule.algorithm != required:
            wanted = Rule(required, main.rule.rates)
            self.bugs.append(other_rule(main.recording, main.source, main.rule, wanted))

    @property
    def verdict(self) -> str:
        if self.bugs:
            return BUG
        if self.observed.failure and (self.main or not self.observed.why_not_followed):
            return FAILED
        return NO_BUG if self.main and self.main.rule else NOT_JUDGED

    @property
    def why_not_judged(self) -> str:
        return self.main.why_no_rule if self.main else self.observed.why_not_followed

    @cached_property
    def findings(self) -> list[Finding]:
        """Why it learns badly. After a bug, a crash or a cut, its settings cannot be judged."""
        main, observed = self.main, self.observed
        if (
            not (main and main.recording.world)
            or self.bugs
            or observed.failure
            or observed.cut_short
        ):
            return []
        subject = subject_of(main, main.recording.world)
        if subject.options:
            found = diagnose(subject)
            is_idle = not (len(main.recording.learned) or main.recording.steps["reward"].any())
            if is_idle and found[0].change and found[0].change.keys() <= {"alpha", "gamma"}:
                found = facts(Checkup(subject))  # With no reward, neither had any part in it.
        else:
            found = [replace(each, fix="") for each in facts(Checkup(subject))]
        # A good table is no proof that the updates were right.
        return found if main.rule else [each for each in found if each.alarm]


def _head_starts(runs: list[JudgedRun]) -> Iterator[str]:
    """That may be meant, so it is no bug."""
    for number, (before, run) in enumerate(pairwise(runs), 1):
        is_rival = before.rule and run.rule and before.rule.algorithm != run.rule.algorithm
        if is_rival and np.array_equal(run.recording.q_after(0), before.q):
            yield (
                f"Run {number + 1} began with the values that run {number} had learned. "
                "To compare their rules, give each a new table."
            )


def _main_run(runs: list[JudgedRun], required: str | None) -> JudgedRun | None:
    """The longest. Of equals, one that is no part of a sweep, and then the best."""

    def loop_of(run: JudgedRun) -> object:
        return run.recording.site_of(int(run.training.steps[:1].sum())).loop

    loops = Counter(map(loop_of, runs))

    def rank(run: JudgedRun) -> tuple[bool, int, bool, float, float]:
        is_required = run.rule is not None and run.rule.algorithm == required
        earned, won = (run.score.mean_return, run.score.win_rate) if run.score else (0, 0)
        return is_required, run.training.episodes, loops[loop_of(run)] == 1, earned, won

    return max(runs, key=rank, default=None)
