"""Planning: working out values from the rules, a sweep at a time."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from lakegame.app.board_options import BoardOptions
from lakegame.app.commands import Command
from lakegame.app.exact_cache import ExactCache
from lakegame.app.mode import Mode
from lakegame.app.pace import FLAT_OUT, Pace, work_off
from lakegame.app.screens.predict.questions import next_backup
from lakegame.app.screens.predict.state import Predict
from lakegame.app.sliders import Sliders, slip_of, with_slip
from lakegame.app.workspace import Workspace
from lakegame.base.errors import InputError
from lakegame.exact import planning
from lakegame.exact.planning import METHODS, POLICY_EVALUATION, POLICY_ITERATION, VALUE_ITERATION
from lakegame.exact.scoring import Score, score_random
from lakegame.render.text import key
from lakegame.worlds.kind import Cell
from lakegame.worlds.model import Floats
from lakegame.worlds.world import World

if TYPE_CHECKING:
    from lakegame.app.navigator import Navigator

SPEEDS = (1, 2, 5, 10, 30, 100, FLAT_OUT)
REMEMBERED_VALUES, MOST_UNDOS = 1_000_000, 50
VIEWS = ("policy", "q-values", "state value")
POLICIES = ("random", "learned", "by hand")


class Planning(Mode):
    """Its sliders change its own copy of the world, and leave the game's as it is."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.world, self._exact = workspace, workspace.world, workspace.exact
        self.method, self.policy_name = VALUE_ITERATION, POLICIES[0]
        self.asked_gamma = workspace.source.settings.gamma
        self.gamma = planning.planning_gamma(self.world, self.asked_gamma)
        self.view = VIEWS[0]
        self.score: Score | None = None
        self.route: list[int] | None = None
        self.pace, self.sliders = Pace(SPEEDS, 2), Sliders(self._slider_values, self._adjust)
        self.board = BoardOptions(self.world.kind, workspace.context.prompts)
        can_win = self.world.step_means[..., 0].any(axis=1) & self.world.playable
        self.board.select(int(can_win.argmax()))
        self._by_hand = planning.random_policy(self.world)
        self._before_turns: deque[Floats] = deque(maxlen=MOST_UNDOS)
        self._sweeps: deque[planning.Sweep]
        self._confirmed: planning.Sweep | None = None
        self._until: Callable[[planning.Sweep], bool] | None = None
        """While it hurries: which sweep to stop at."""
        self.solving = False
        """Whether it is waiting to skip to the end."""
        self.reset()

    @property
    def sweep(self) -> planning.Sweep:
        return self._sweeps[-1]

    @property
    def selected(self) -> int:
        return self.board.focus_or(0)

    @property
    def shows_optimal_play(self) -> bool:
        return self.sweep.kind != "start"

    @property
    def own_table(self) -> Floats:
        if self.sweep.kind == "start":
            return np.zeros(self.sweep.policy.shape)
        return planning.backups(self.world, self.gamma, self.sweep.before)

    def update(self) -> None:
        if self.solving:
            start = planning.first_sweep(self.world, self._first_policy())
            key = ("end", self.method.name, self.gamma, hash(start.policy.tobytes()))
            if end := self._exact.ask(key, partial(self.method.end, self.world, self.gamma, start)):
                self._sweeps, self.solving = deque([start, end], self._sweeps.maxlen), False
        elif self.unconfirmed:
            self._confirm()
        world, policy = self.world, self.sweep.policy
        key_of_score = ("policy", hash(policy.tobytes()))
        self.score = self._exact.ask(key_of_score, lambda: score_random(world, weights=policy))
        # Random play has no one way, and tied best actions each give one.
        has_a_way = self.method is VALUE_ITERATION or (policy == 1).any()
        self.route = self._exact.route(policy.argmax(axis=1), self.selected) if has_a_way else None

    @property
    def unconfirmed(self) -> bool:
        """Whether an iteration has ended, and may yet turn out not to be optimal."""
        ended = self.sweep.done and self.sweep.kind != "solved"
        return ended and self.method is not POLICY_EVALUATION and self.sweep is not self._confirmed

    def _confirm(self) -> None:
        last = self.sweep
        key = ("confirmed", self.method.name, self.gamma, last.number, hash(last.policy.tobytes()))
        if end := self._exact.ask(key, partial(planning.confirmed, self.world, self.gamma, last)):
            self._sweeps[-1] = self._confirmed = end

    def commands(self) -> Iterator[Command]:
        yield from self.sliders.commands()
        if not self.sweep.done:
            yield Command("n", "One sweep", self.one_sweep, "sweep")
            yield Command("f", "Finish, at once", self.finish, "finish")
        if len(self._sweeps) > 1:
            yield Command("b", "One sweep back", self._back)
        if self.method is POLICY_ITERATION and not self.sweep.done:
            improve = partial(self._hurry, lambda sweep: sweep.kind == "improvement")
            yield Command("e", "On to the next improvement", improve, "improve")
        about = "Change the method: value iteration, policy iteration or policy evaluation"
        yield Command("c", about, self._next_method, "method")
        if self.method is not VALUE_ITERATION:
            yield Command("enter", "Turn the selected cell's arrow", self._turn, "turn")
            yield Command("a", "Other arrows: random, learned or by hand", self._next_policy)
            # Once policy iteration has improved the arrows, an undo would lose those too.
            if self._before_turns and np.array_equal(self.sweep.policy, self._by_hand):
                yield Command("z", "Undo the last turn of an arrow", self._undo_turn)
        yield Command("o", "Show all values, the arrows, or state values alone", self._next_view)
        yield Command("tab", "Change γ, the slip or the step reward", self.sliders.tab, "sliders")
        if not self.sweep.done:
            yield from self.pace.commands()
        yield from self.board.selecting_commands()
        yield Command("r", "Start again", self.reset, "reset")
        for name in POLICIES:
            yield Command(f"policy:{name}", f"Arrows: {name}", partial(self.choose_policy, name))

    def links(self, go: "Navigator") -> Iterator[Command]:
        def predict() -> None:
            go.push(Predict(partial(next_backup, self)))

        yield Command("P", "Predict the next backup", predict)

    def click_cell(self, cell: Cell) -> None:
        if cell == self.world.kind.cell(self.selected) and self.method is not VALUE_ITERATION:
            self._turn()
        else:
            self.board.select_cell(cell, self.selected)

    def _next_view(self) -> None:
        self.view = VIEWS[(VIEWS.index(self.view) + 1) % len(VIEWS)]

    # The method, and the policy that it starts from

    def choose_method(self, method: planning.Method) -> None:
        self.method = method
        self.reset()

    def choose_policy(self, name: str) -> None:
        self.policy_name = name
        self.choose_method(POLICY_EVALUATION if self.method is VALUE_ITERATION else self.method)
        if name == "learned" and not self.workspace.values.tried.any():
            self.workspace.context.prompts.tell(
                ["The agent is untrained. Train it first: ", key("3"), "."]
            )

    def set_arrow(self, state: int, action: int) -> None:
        """The other arrows stay as they are on the board."""
        if not self.world.playable[state]:
            raise InputError("There is no move to make in this cell.")
        policy = self.sweep.policy.copy()
        policy[state] = 0
        policy[state, action] = 1
        improved = not np.array_equal(self.sweep.policy, self._first_policy())
        if improved:
            self._before_turns.clear()
        self._before_turns.append(self.sweep.policy if improved else self._by_hand)
        self._take_by_hand(policy)

    def _undo_turn(self) -> None:
        self._take_by_hand(self._before_turns.pop())

    def _take_by_hand(self, policy: Floats) -> None:
        was_done = self.sweep.done or self.solving
        self._by_hand, self.view = policy, "policy"
        self.choose_policy("by hand")
        self.solving = was_done and self.method is POLICY_EVALUATION

    def _turn(self) -> None:
        chances = self.sweep.policy[self.selected]
        action = int(chances.argmax()) + 1 if chances.max() == 1 else 0
        self.set_arrow(self.selected, action % self.world.actions)

    def _first_policy(self) -> Floats:
        if self.policy_name == "learned":
            return planning.always(self.world, self.workspace.values.q.argmax(axis=1))
        return (
            self._by_hand if self.policy_name == "by hand" else planning.random_policy(self.world)
        )

    def _next_method(self) -> None:
        self.choose_method(METHODS[(METHODS.index(self.method) + 1) % len(METHODS)])

    def _next_policy(self) -> None:
        self.choose_policy(POLICIES[(POLICIES.index(self.policy_name) + 1) % len(POLICIES)])

    # Sliders

    def _slider_values(self) -> dict[str, float]:
        values, rules = {"gamma": self.asked_gamma}, self.world.rules
        if self.world.can_slip:
            values["slip"] = slip_of(rules)
            if "rewards" in self.world.kind.options:
                values["step"] = rules.rewards[2]
        return values

    def _adjust(self, name: str, value: float) -> None:
        rules = self.world.rules
        if name == "gamma":
            self.asked_gamma = value
        else:
            paying = replace(rules, rewards=(*rules.rewards[:2], value))
            self.world = World(
                self.world.name, with_slip(rules, value) if name == "slip" else paying
            )
            self._exact = ExactCache(self.world, self.workspace.context.jobs)
        self.gamma = planning.planning_gamma(self.world, self.asked_gamma)
        self.reset()
        self.skip_to_the_end()

    # Sweeps

    def reset(self) -> None:
        first = planning.first_sweep(self.world, self._first_policy())
        self._sweeps = deque([first], max(REMEMBERED_VALUES // first.policy.size, 2))
        self._pause()

    def one_sweep(self) -> None:
        self._pause()
        self._take()

    def next_sweep(self) -> planning.Sweep:
        return self.method.sweep(self.world, self.gamma, self.sweep)

    def finish(self) -> None:
        """Evaluating random play can take a million sweeps, so that goes straight to its end."""
        if self.method is POLICY_EVALUATION:
            self.skip_to_the_end()
        else:
            self._hurry(lambda sweep: sweep.done)

    def solve_now(self) -> None:
        """However long that takes."""
        self._pause()
        self._sweeps.append(self.method.end(self.world, self.gamma, self.sweep))

    def skip_to_the_end(self) -> None:
        self._pause()
        self.solving = True

    @property
    def busy(self) -> bool:
        return self.pace.running or self._until is not None

    def tick(self, seconds: float) -> bool:
        sweeps = FLAT_OUT if self._until else self.pace.due(seconds)
        work_off(sweeps, 1, lambda _: self._take())
        return sweeps > 0

    def _take(self) -> bool:
        """Returns whether to go on."""
        self._sweeps.append(self.next_sweep())
        if self.sweep.done or (self._until and self._until(self.sweep)):
            self._pause()
        return self.busy

    def _pause(self) -> None:
        self.pace.running, self._until, self.solving = False, None, False

    def _back(self) -> None:
        self._pause()
        self._sweeps.pop()

    def _hurry(self, until: Callable[[planning.Sweep], bool]) -> None:
        self._pause()
        self._until = until
        self.tick(0)
