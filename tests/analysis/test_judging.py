"""What `check` makes of a loop. These run in this process, as under `%%check`."""

import os
from contextlib import suppress

import pytest

from lakegame.analysis.check.checked import Checked
from lakegame.analysis.check.notebook_cell import NotebookCell
from lakegame.analysis.check.replay import Replay
from lakegame.analysis.check.settings_seen import subject_of
from lakegame.analysis.doctor.checkup import Finding
from tests.analysis.loops import ELSEWHERE, IN_THE_UPDATE, write_loop

LONG = bool(os.environ.get("LAKEGAME_LONG"))
LOOP = """import gymnasium, numpy as np
env, dice = gymnasium.make("Taxi-v4"), np.random.default_rng(0)
env.reset(seed=0)
def train(alpha=0.5, gamma=0.9, epsilon=0.3, episodes=40):
    q = np.zeros((env.observation_space.n, env.action_space.n))
    actions, state = np.arange(env.action_space.n), 0
    for episode in range(episodes):
        state, info = env.reset()
        done = False
        while not done:
            if dice.random() < epsilon:
                action = dice.choice(actions)
            else:
                action = np.argmax(q[state])
            after, reward, over, late, info = env.step(action)
            target = reward + gamma * q[after].max()
            q[state, action] += alpha * (target - q[state, action])
            state, done = after, over or late
        pass
    return q
train()
"""
LAKE = ('"Taxi-v4"', '"FrozenLake-v1"', "episodes=40", "episodes=400")
CLIFF = ('"Taxi-v4"', '"CliffWalking-v1"')
RANDOM_START = ("np.zeros(", "dice.random(")
MASKED = (
    *("dice.choice(actions)", "dice.choice(actions[info['action_mask'] == 1])"),
    *("np.argmax(q[state])", "np.argmax(np.where(info['action_mask'], q[state], -99))"),
)
UPDATE_AT_THE_END = (
    *("q[state, action] += alpha * (target - q[state, action])", "before = state"),
    *("pass", "q[before, action] += alpha * (target - q[before, action])"),
)
TEST_GAME = """
def play(env, q):
    state, done = env.reset()[0], False
    while not done:
        state, _, over, late, _ = env.step(q[state].argmax())
        done = over or late
other = gymnasium.make(env.spec.id, max_episode_steps=20)
train()"""


def edited(*edits, text=LOOP):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def checked(text, required=None):
    cell = NotebookCell("agent.py", text, 200_000, str)
    with suppress(NameError):
        cell.run({"__name__": "__main__"})
    return Checked(cell, required)


@pytest.mark.parametrize("seed", range(300 if LONG else 16))
def test_no_correct_loop_is_accused(seed):
    loop = write_loop(seed)
    result = checked(loop.text)
    run = result.main
    assert not result.bugs
    if run.rule or not LONG:
        assert (run.rule.algorithm, run.gamma) == (loop.algorithm, loop.gamma)
        assert run.rule.rates.last_alpha or run.alpha == loop.alpha


def test_nineteen_faults_in_twenty_are_named_and_those_of_the_update_with_their_line():
    cases = [(f, seed) for f in IN_THE_UPDATE + ELSEWHERE for seed in range(20 if LONG else 1)]
    missed = []
    for fault, seed in cases:
        loop = write_loop(seed, fault)
        bugs = checked(loop.text).bugs
        if [bug.kind for bug in bugs] != [fault] or loop.line not in (None, bugs[0].place.line):
            missed.append((fault, seed, bugs))
    assert len(missed) <= len(cases) / 20, missed


FAULTS = {
    "wrong-row": (16, "q[after].max", "q[state].max"),
    "argmax": (16, "q[after].max", "q[after].argmax"),
    "no-error": (17, "(target - q[state, action])", "target"),
    "gamma-added": (16, "gamma *", "gamma +"),
    "two-forms": (17, "+= alpha", "= (1 - alpha) * q[state, action] + alpha", "=0.5", "=0.3"),
    "future-kept": (16, *LAKE, *RANDOM_START),
    "future-kept, as α falls": (16, *LAKE, *RANDOM_START, "pass", "alpha *= 0.995"),
    "unmasked-max": (16, *MASKED),
    "same-seed": (8, "info = env.reset()", "info = env.reset(seed=1)"),
    "stale-start": (8, "state, info = env.reset()", "first, info = env.reset()"),
    "wrong-roll, too rarely": (11, "dice.random()", "dice.uniform(0, 100)"),
    "wrong-roll, too often": (11, "dice.random()", "dice.normal()"),
    "epsilon-reversed": (11, "< epsilon", "> epsilon"),
    "unused-decay": (
        *(19, *CLIFF, "< epsilon", "< own['epsilon']", "episodes=40", "episodes=150"),
        *("state = np.arange(env.action_space.n), 0", "own = np.arange(4), {'epsilon': 0.5}"),
        *("pass", "epsilon = 0.5 * 0.9**episode"),
    ),
    "worst-action": (14, "np.argmax", "np.argmin"),
    "integer-table": (5, "action_space.n))", "action_space.n), int)"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bug_is_on_the_line_to_change_and_pasting_its_fix_mends_it(fault):
    line, *edits = FAULTS[fault]
    text = edited(*edits)
    [bug] = checked(text).bugs
    assert (bug.kind, bug.place.line, bug.fix.is_code) == (fault.split(",")[0], line, True)
    mended = checked(text.replace(text.splitlines()[line - 1].strip(), bug.fix.text))
    assert (mended.verdict, mended.main.rule.algorithm) == ("no-bug", "q-learning")


@pytest.mark.parametrize(
    ("kind", "line", "edits"),
    [
        ("alpha-gone", 19, ("over or late", "over or late\n            alpha *= 0.99")),
        ("not-greedy", 14, ("argmax(q[state])", "argmax(q[state] > 0)")),
        ("outside-loop", 19, (*LAKE, *RANDOM_START, *UPDATE_AT_THE_END)),
        ("steps-on", 15, (*LAKE, "over or late", "late")),
    ],
)
def test_a_bug_with_no_one_line_to_paste_still_has_its_line(kind, line, edits):
    [bug] = checked(edited(*edits)).bugs
    assert (bug.kind, bug.place.line) == (kind, line)


def test_double_q_on_the_wrong_row_is_named():
    update = (
        "one, two = (q, q2) if dice.random() < 0.5 else (q2, q)\n"
        "            target = reward + gamma * two[after, one[state].argmax()]"
    )
    text = edited(
        *(*CLIFF, "    actions,", "    q2 = q.copy()\n    actions,"),
        *("target = reward + gamma * q[after].max()", update),
        *(
            "    return q",
            "    q_mean[:] = (q + q2) / 2",
            "    q2 =",
            "    q_mean = q.copy(); q2 =",
        ),
        *("q[state, action]", "one[state, action]", "episodes=40", "episodes=5"),
    )
    [bug] = checked(text).bugs
    assert bug.fix.text == "target = reward + gamma * two[after, one[after].argmax()]"
    assert checked(text.replace("one[state].", "one[after].")).main.rule.algorithm == "double-q"


@pytest.mark.parametrize(
    "edits",
    [
        ("pass", "worst = np.argmin(q[state])"),
        ("q[after].max()", "q[after].max() * (not (over or late))"),
        ("target = reward", "paid = reward - dice.random()\n            target = paid"),
        (
            *("np.zeros((env.observation_space.n, env.action_space.n))", "{}"),
            *("    actions,", "    q |= {str(n): np.zeros(6) for n in range(500)}\n    actions,"),
            *("q[state, action]", "q[state][action]", "[state]", "[str(state)]"),
            *("[after]", "[str(after)]"),
        ),
    ],
)
def test_harmless_variations_are_not_accused(edits):
    result = checked(edited(*edits))
    assert (result.verdict, result.main.alpha, result.main.gamma) == ("no-bug", 0.5, 0.9)


def test_traces_that_make_a_new_table_at_each_step_are_one_run():
    update = (
        "e[state, action] += 1\n"
        "            q = q + alpha * (target - q[state, action]) * e\n"
        "            e = e * gamma * 0.5"
    )
    text = edited(
        *(*CLIFF, "done = False", "done, e = False, np.zeros_like(q)", "alpha=0.5", "alpha=0.1"),
        *("q[state, action] += alpha * (target - q[state, action])", update),
    )
    [run] = checked(text).runs
    assert (run.rule.algorithm, run.alpha, run.rule.trace_decay) == ("q-lambda", 0.1, 0.5)


def test_a_gamma_of_0_is_measured():
    assert checked(edited("gamma=0.9", "gamma=0")).main.gamma == 0


def test_test_games_do_not_lower_the_measured_epsilon():
    text = edited("pass", "[play(other, q) for _ in range(9)]", "\ntrain()", TEST_GAME)
    training = checked(text).main.training
    assert training.episodes == 40
    assert training.explored == pytest.approx((0.3, 0.3), abs=0.06)


def test_test_games_in_the_middle_of_an_episode_do_not_end_it():
    edits = ("over or late", "over or late; play(other, q)", "episodes=40", "episodes=3")
    run = checked(edited(*edits, "\ntrain()", TEST_GAME)).main
    assert (run.training.episodes, run.alpha, run.gamma) == (3, 0.5, 0.9)


def test_an_update_before_each_test_game_is_not_taken_for_one_after_the_episode():
    edits = ("over or late", "over or late; play(other, q)", "episodes=40", "episodes=1")
    text = edited(*edits, "\ntrain()", TEST_GAME, ", max_episode_steps=20", "")
    assert checked(text).verdict == "no-bug"


def test_games_after_its_table_is_gone_are_not_its_test_games():
    later = "\ntrain()\nfor _ in range(3):\n    env.reset(); env.step(0); env.step(1)"
    run = checked(edited("\ntrain()", later)).main
    assert len(run.recording.starts) == run.training.episodes == 40


def test_training_that_has_settled_is_not_taken_for_test_games():
    run = checked(edited(*CLIFF, "\ntrain()", "\ntrain(1, 0.9, 0, 300)")).main
    assert run.recording.learned["step"][-1] < 0.7 * len(run.recording.steps)
    assert run.training.episodes == 300


def test_a_table_that_never_changes_is_not_judged_but_its_epsilon_is_measured():
    result = checked(edited(*LAKE, "\ntrain()", "\ntrain(epsilon=0.1, episodes=60)"))
    assert (result.verdict, result.main.q.any()) == ("not-judged", False)
    assert result.main.training.explored[0] == pytest.approx(0.1, abs=0.04)


def test_a_run_that_never_wins_does_not_get_the_score_of_an_earlier_table():
    firm = ('"Taxi-v4"', '"FrozenLake-v1", is_slippery=False')
    runs = "\nq_first = train(epsilon=1, episodes=1000)\ntrain(epsilon=0, episodes=5)"
    assert [run.score.win_rate for run in checked(edited(*firm, "\ntrain()", runs)).runs] == [1, 0]


def test_a_table_that_was_filled_in_with_no_steps_is_scored_and_not_judged():
    table = "import lakegame\nplay(other, lakegame.solve('taxi').q)"
    result = checked(edited("\ntrain()", TEST_GAME.replace("train()", table)))
    assert (result.verdict, result.main.score.win_rate) == ("not-judged", pytest.approx(1))
    assert result.findings == []


def test_each_run_has_a_row_and_the_main_one_is_not_the_last_of_a_sweep():
    sweep = "\ntrain()\nfor gamma in (0.5, 0.05):\n    train(gamma=gamma)"
    result = checked(edited(*CLIFF, "\ntrain()", sweep))
    assert [run.gamma for run in result.runs] == [0.9, 0.5, 0.05]
    assert result.main is result.runs[0]


@pytest.mark.parametrize(("table", "notes"), [("shared", 1), ("shared.copy()", 0)])
def test_a_rule_that_starts_from_what_another_learned_is_noted(table, notes):
    text = edited(
        *(*CLIFF, "np.zeros((env.observation_space.n, env.action_space.n))", table),
        *("episodes=40", "episodes=10, mix=0", "\ntrain()", "\nshared = np.zeros((48, 4))"),
        *("q[after].max()", "((1 - mix) * q[after].max() + mix * q[after].mean())"),
    )
    result = checked(text + "train()\ntrain(mix=0.3)")
    assert [run.rule.algorithm for run in result.runs] == ["q-learning", "expected-sarsa"]
    assert sum(note.startswith("Run 2 began with the values") for note in result.notes) == notes


def test_a_script_that_plays_with_a_mask_is_scored_with_it():
    run = checked(edited(*MASKED)).main
    assert run.score.mean_penalties == 0


def test_a_reward_of_its_own_at_the_end_rules_out_experiments_with_the_worlds_rewards():
    result = checked(edited(*LAKE, "target = reward", "target = (reward or -over)"))
    assert "a reward of its own" in result.notes[0]
    assert not subject_of(result.main, result.main.recording.world).options


def test_alpha_is_not_blamed_where_no_reward_ever_came(monkeypatch):
    blame = Finding("alpha", "α is too high", "", "", change={"alpha": 0.1})
    monkeypatch.setattr("lakegame.analysis.check.checked.diagnose", lambda _: [blame])
    [finding] = checked(edited(*LAKE, "epsilon=0.3", "epsilon=0")).findings
    assert not finding.change
    assert checked(edited(*LAKE, "epsilon=0.3", "epsilon=1")).findings == [blame]


def test_a_crash_is_the_verdict_and_gets_no_advice():
    result = checked(edited("pass", "wins += 1"))
    assert (result.verdict, result.observed.failure.place.line) == ("failed", 19)
    assert (result.main.training.episodes, result.findings) == (1, [])


OWN_WORLD = """import random
from collections import defaultdict
class Corridor:
    def reset(self):
        self.place = 0
        return "hall", 0
    def step(self, move):
        self.place = max(self.place + {"back": -1, "on": 1}[move], 0)
        return ("hall", self.place), -1, self.place == 4
env, q, moves = Corridor(), defaultdict(float), ["back", "on"]
random.seed(0)
for episode in range(30):
    state, done = env.reset(), False
    while not done:
        move = random.choice(moves)
        after, reward, done = env.step(move)
        ahead = max(q[after, m] for m in moves)
        q[state, move] += 0.5 * (reward + 0.9 * ahead - q[state, move])
        state = after
"""


def test_a_world_of_its_own_is_judged_with_no_score_and_can_be_replayed():
    run = checked(OWN_WORLD).main
    assert (run.rule.algorithm, run.alpha, run.gamma, run.score) == ("q-learning", 0.5, 0.9, None)
    replay = Replay(run)
    replay.seek(1)
    assert replay.last_step.updates[0].new == -0.5
    [bug] = checked(OWN_WORLD.replace("q[after, m]", "q[state, m]")).bugs
    assert (bug.kind, bug.place.line) == ("wrong-row", 17)


def test_blackjack_is_followed():
    text = edited(
        *("Corridor(),", "__import__('gymnasium').make('Blackjack-v1'),", '"back", "on"', "0, 1"),
        *("env.reset(),", "env.reset(seed=episode)[0],", "done = env.s", "done, *_ = env.s"),
        *("ahead = max", "ahead = 0 if done else max", "range(30)", "range(500)"),
        text=OWN_WORLD,
    )
    result = checked(text)
    assert (result.verdict, result.main.gamma, result.main.score) == ("no-bug", 0.9, None)


def test_an_environment_with_a_transition_table_gets_an_exact_score():
    world = "__import__('lakegame').make_world('casino').make_env()"
    result = checked(edited('gymnasium.make("Taxi-v4")', world))
    assert (result.verdict, result.main.score is None) == ("no-bug", False)


def test_with_no_table_it_says_what_takes_a_function():
    result = checked("import gymnasium\ne = gymnasium.make('Taxi-v4')\ne.reset(); e.step(0)")
    assert result.verdict == "not-judged"
    assert "score, show and doctor take a function" in result.why_not_judged
