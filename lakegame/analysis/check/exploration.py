"""What a loop's choices show of how it explores."""

import numpy as np

BLOCK = 200
MOST_BLOCKS = 512
ENOUGH = 100


class Exploration:
    def __init__(self, actions: int) -> None:
        self._taken, self._strayed_to, self._could_stray_to = ([0] * actions for _ in range(3))
        self._blocks: list[list[float]] = [[0, 0, 0]]
        """For each stretch: its steps, the non-greedy ones, and how many chance would give."""
        self._block_size = BLOCK

    def note(self, row: list[float], action: int) -> None:
        self._taken[action] += 1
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

    def lines(self) -> list[str]:
        lines = []
        for action, taken in enumerate(self._taken):
            if not taken and sum(self._taken) >= ENOUGH:
                lines.append(f"Action {action} was never tried.")
            elif not self._strayed_to[action] and self._could_stray_to[action] >= ENOUGH:
                lines.append(f"Action {action} was never tried when exploring, only as a best one.")
        if lines:
            lines.append("Draw with env.action_space.sample(); randint(1, 4) never gives 0.")

        blocks = np.array(self._blocks)
        if blocks[:, 0].sum() < 4 * BLOCK:
            return [*lines, "Too few steps had a clear best action to tell how much it explores."]
        quarter = max(len(blocks) // 4, 2)
        early, late = (
            min(part[:, 1].sum() / part[:, 2].sum(), 1)
            for part in (blocks[:quarter], blocks[-quarter:])
        )
        lines.append(
            f"It explored on about {early:.0%} of its early steps and {late:.0%} of its late ones."
        )
        if late > 0.7 or late > early + 0.2:
            lines.append("Epsilon may be the wrong way round: explore when random() < epsilon.")
        return lines
