from pathlib import Path

import gymnasium
import numpy as np
import pytest

import lakegame
from lakegame import InputError, make_world
from lakegame.app.context import Context
from lakegame.app.opening import open_workspace
from lakegame.storage.tables.opening import Opener


@pytest.fixture
def run():
    run = lakegame.train("lake8", max_steps=100, episodes=5)
    lakegame.save(run, "mine.lakegame")
    return run


def test_a_saved_run_is_its_world_under_any_name_and_takes_options(run):
    assert make_world("mine.lakegame").same_as(run.world)
    assert make_world(Path("mine.lakegame"), max_steps=200).same_as(make_world("lake8"))
    Path("mine.lakegame").rename("mine.zip")
    assert make_world("mine.zip").same_as(run.world)
    assert np.array_equal(Opener(None, {}).open(Path("mine.zip")).subject.q, run.q)


@pytest.mark.parametrize(
    "line",
    [
        "run {} --episodes 5 --seed 1 --json",
        "solve {} --json",
        "inspect {} 3 --json",
        "worksheet {} --seed 1",
    ],
)
def test_commands_take_a_saved_run_as_their_world(command, run, line):
    def output(world):
        result = command(line.format(world))
        assert result.code == 0, result.err
        if "--json" not in line:
            return result.out
        return {key: result.json.get(key) for key in ("world", "score", "actions")}

    assert output("mine.lakegame") == output("lake8 --max-steps 100")


def test_a_table_plays_in_a_saved_runs_world(command, run):
    np.save("q.npy", lakegame.solve("lake8").q)
    result = command("score q.npy --world mine.lakegame --json").json
    assert result["score"]["win_rate"] == pytest.approx(0.631738, abs=1e-6)
    assert "score_if_firm" not in result
    assert open_workspace(Context(), "mine.lakegame", {}, Path("q.npy")).world.same_as(run.world)


def test_compare_and_lessons_take_a_saved_run(command, run):
    line = "compare mine.lakegame --alpha 0.1 --alpha 0.5 --episodes 5 --seeds 2"
    assert "100 steps at most" in command(line).out
    Path("lesson.txt").write_text("## One\n> play mine.lakegame\n> inspect 63\nHello.")
    assert "no mistakes" in command("lesson lesson.txt --check").out


def test_a_runs_own_transition_table_is_kept():
    env = gymnasium.make("FrozenLake-v1")
    env.unwrapped.P[0][0] = [(1.0, 15, 1.0, True)]
    lakegame.save(lakegame.train(env, episodes=5), "edited.lakegame")
    assert lakegame.solve("edited.lakegame").score.win_rate == 1


def test_a_damaged_run_is_refused_as_a_run(run):
    path = Path("mine.lakegame")
    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(InputError, match="is cut off"):
        make_world(path)
