"""What a loop's choices show of how it explores."""

import numpy as np

BLOCK = 200
MOST_BLOCKS = 512
ENOUGH = 25
"""Times that an action should have come up, before its absence means anything."""


class Exploration:
    def __init__(self, actions: int) -> None:
        self.taken, self._strayed_to, self._could_stray_to = ([0] * actions for _ in range(3))
        self._blocks: list[list[float]] = [[0, 0, 0]]
        """For each stretch: its steps, the non-greedy ones, and how many chance would give."""
        self._block_size = BLOCK

    def note(self, row: list[float], action: int) -> None:
        self.taken[action] += 1
        best = max(row)
        worse = len(row) - row.count(best)
        if not worse:
            return
        block = self._blocks[-1]
        block[0] += 1
        block[2] += worse / len(row)
        if row[action] < best:
            block[1] += 1
            self._strayed_to[action] += 1
            for other, value in enumerate(row):
                self._could_stray_to[other] += value < best
        if block[0] >= self._block_size:
            if len(self._blocks) == MOST_BLOCKS:
                self._blocks = np.reshape(self._blocks, (-1, 2, 3)).sum(axis=1).tolist()
                self._block_size *= 2
            self._blocks.append([0, 0, 0])

    @property
    def never_drawn(self) -> list[int]:
        """The actions that exploring leaves out, while it takes the others."""
        actions = range(len(self.taken))
        untried = [action for action in actions if not self.taken[action]]
        if untried and sum(count >= ENOUGH for count in self.taken) >= max(len(actions) - 2, 3):
            return untried
        if sum(count > 0 for count in self._strayed_to) < 3:
            return []
        enough = ENOUGH * len(actions)
        return [a for a in actions if not self._strayed_to[a] and self._could_stray_to[a] >= enough]

    @property
    def shares(self) -> tuple[float, float] | None:
        """How often it explored, early and late; None if too few steps had a clear best action."""
        blocks = np.array(self._blocks)
        if blocks[:, 0].sum() < 4 * BLOCK:
            return None
        quarter = max(len(blocks) // 4, 2)
        early, late = (
            min(float(part[:, 1].sum() / part[:, 2].sum()), 1.0)
            for part in (blocks[:quarter], blocks[-quarter:])
        )
        return early, late

    @property
    def summary(self) -> str:
        if self.shares is None:
            return "Too few steps had a clear best action to tell how much it explores."
        early, late = self.shares
        return (
            f"It explored on about {early:.0%} of its early steps and {late:.0%} of its late ones."
        )
