"""The steps of a run that are training, and how it chose in them."""

from functools import cached_property

import numpy as np

from lakegame.analysis.check.judging.choices import (
    ENOUGH,
    FEWEST_CHOICES,
    MOST_JUDGED,
    ActionsTaken,
)
from lakegame.analysis.check.judging.source_code import SourceCode
from lakegame.analysis.check.recording import Recording

STRETCHES = 20
BY_ACCIDENT = 0.02
"""The share of barred moves that a script with a mask may try, as from a stale state."""


class TrainingSteps:
    """Test games are left out, since they are meant to be greedy."""

    def __init__(self, recording: Recording, source: SourceCode) -> None:
        self.recording, self.source = recording, source
        self.steps = np.flatnonzero(np.isin(recording.loops, source.training_loops))
        starts = np.intersect1d(recording.starts, self.steps)
        self.starts = starts[~recording.steps["resumed"][starts]]
        # A loop that chooses ahead has not seen the update of a step that went nowhere.
        before = recording.steps[self.steps - 1]
        stayed = (before["state"] == before["next_state"]) & ~recording.steps["first"][self.steps]
        clear = self.steps[~(stayed & np.isin(self.steps - 1, recording.learned["step"]))]
        self.sampled = clear[:: len(clear) // MOST_JUDGED + 1]
        """The steps that `choices` has."""

    @property
    def episodes(self) -> int:
        return len(self.starts)

    @cached_property
    def plays_with_mask(self) -> bool:
        """Whether it tries the moves that go somewhere, and never one that does not."""
        recording, taken = self.recording, self.recording.steps[self.steps]
        allowed = recording.goes_somewhere
        could_have = np.count_nonzero(~allowed[taken["state"]].all(axis=1))
        is_varied = np.count_nonzero(np.count_nonzero(recording.tries, axis=1) > 1) > 2
        barred = recording.tries[~allowed & recording.tries.any(axis=1, keepdims=True)]
        never_did = np.count_nonzero(barred) <= BY_ACCIDENT * len(barred)
        return bool(is_varied and could_have > 8 * ENOUGH and never_did)

    @cached_property
    def choices(self) -> ActionsTaken:
        recording, taken = self.recording, self.recording.steps[self.sampled]
        allowed = recording.goes_somewhere[taken["state"]] if self.plays_with_mask else None
        return ActionsTaken(
            recording.mean_rows(taken["state"], self.sampled), taken["action"], allowed
        )

    @cached_property
    def epsilons(self) -> dict[int, float]:
        """The measured ε, by the first episode of each stretch."""
        episode = np.searchsorted(self.starts, self.sampled, "right") - 1
        # Short at first, where ε falls fastest.
        lasts = np.unique((np.linspace(0, 1, STRETCHES + 1)[1:] ** 2 * self.episodes).astype(int))
        found, first = {}, 0
        for last in lasts.tolist():
            if (epsilon := self.choices.epsilon((first <= episode) & (episode < last))) is not None:
                found[first], first = epsilon, last
        return found

    @property
    def explored(self) -> tuple[float | None, float | None]:
        """In about its first tenth of episodes and its last, as far as they tell."""
        episode = np.searchsorted(self.starts, self.sampled, "right") / max(self.episodes, 1)
        for share in (0.1, 0.25, 0.5):
            ends = (episode <= share, episode > 1 - share)
            early, late = (self.choices.epsilon(each, 4 * FEWEST_CHOICES) for each in ends)
            if early is not None and late is not None:
                return early, late
        return self.choices.epsilon(), self.choices.epsilon()
