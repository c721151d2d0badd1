"""What a newcomer meets, and the sums that they are shown."""

import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lakegame
from lakegame.app.context import Context
from lakegame.app.opening import first_workspace
from lakegame.app.screens.review.screen import result_lines, verdict_line
from lakegame.exact.route import likeliest_route
from lakegame.learners import LEARNERS
from lakegame.render.text import spans
from lakegame.render.words.backups import backup_line
from lakegame.render.words.steps import explain
from tests.app.test_games import SOLVED, judged
from tests.helpers import Game

WINNING = "right right down down right"
NUMBER = r"-?[\d,]*\.?\d+(?:e[-+]?\d+)?"


def text(line):
    return "".join(span.text for span in spans(line))


def assert_adds_up(working, result):
    """Worked exactly from the printed numbers, it rounds to the printed result."""
    exact = re.sub(NUMBER, lambda n: f"Fraction('{n[0].replace(',', '')}')", working)
    worked = eval(exact.replace("×", "*").replace("−", "-"), {"Fraction": Fraction})
    mantissa, _, exponent = result.replace(",", "").partition("e")
    last_place = Fraction(10) ** (int(exponent or 0) - len(mantissa.partition(".")[2]))
    slack = last_place / 2 if Fraction(mantissa) else Fraction(1, 10**9)
    assert abs(worked - Fraction(result.replace(",", ""))) <= slack, (working, result)


@pytest.mark.parametrize("algorithm", LEARNERS)
@settings(max_examples=12)
@given(st.sampled_from(["lake", "taxi", "cliff"]), st.integers(0, 999), st.integers(1, 400))
def test_every_printed_update_adds_up(algorithm, world, seed, episodes):
    run, sums = lakegame.Run(lakegame.make_world(world), algorithm=algorithm, seed=seed), 0
    run.advance(episodes=episodes)
    for turn in range(12):
        run.advance(**{"episodes" if turn % 4 == 0 else "steps": 1})
        for line in map(text, explain(run.world, run.last_step, run.settings.learner)):
            if found := re.search(rf"= ({NUMBER} \+ .*) = +({NUMBER})", line):
                assert_adds_up(*found.groups())
                sums += 1
            else:
                assert line.count("=") < 2
    assert sums >= 3


@pytest.mark.parametrize("truth", SOLVED)
def test_every_printed_backup_adds_up(truth):
    world = truth.world
    for state in np.flatnonzero(world.playable)[:60]:
        for action in range(world.actions):
            line = text(backup_line(world, truth.gamma, truth.values, state, action, False))
            result, working = line[2:].split(" = ")
            assert_adds_up(re.sub(r" (to \d+|[a-z][a-z ]*[a-z])", "", working), result)


@pytest.mark.parametrize("truth", SOLVED)
@settings(max_examples=10)
@given(st.integers(0, 10**6))
def test_every_printed_review_adds_up(truth, luck):
    dice = np.random.default_rng(luck)
    game = judged(truth, luck, lambda _: dice.integers(truth.world.actions))
    *parts, result = (text(line).split()[-1] for line in result_lines(game)[1:])
    assert_adds_up(" + ".join(parts), result)
    for move in game.moves:
        if move.cost:
            own, best, cost = re.findall(NUMBER, text(verdict_line(game, move)))
            assert_adds_up(f"{best} − ({own})", cost)


def test_a_newcomer_starts_on_firm_ice_and_later_on_the_next_level():
    first = first_workspace(Context())
    assert lakegame.solve(first.world).score.win_rate == 1
    game = Game().choose("Levels").press("enter")
    assert game.workspace.world.same_as(first.world)
    assert not re.search("return|new|Q-values", game.screen().replace("New to", ""))
    assert "n is the next level. space shows an agent learning" in game.press(WINNING).screen()
    assert game.press("space").wait(0.5).run.world.same_as(first.world)
    assert game.run.steps > 0
    assert first_workspace(Context()).world.name == "Coach: show the way"


@pytest.mark.parametrize("world", ["lake", "lake8", "taxi"])
def test_space_alone_shows_it_learn_within_a_minute(world):
    game = Game(world).press("3 space")
    assert game.wait(4.5).run.q.any()
    said, policies, best = [], set(), lakegame.solve(world).score
    for second in range(5, 61):
        run = game.wait(1).run
        said.append(game.mode.director.says)
        policies.add(run.q.argmax(axis=1).tobytes())
        if second == 15:
            assert lakegame.score(run.q, world).mean_return < 0.95 * best.mean_return
    assert lakegame.score(run.q, world).mean_return >= 0.95 * best.mean_return
    assert len(policies) > 10
    assert any("spreads" in line for line in said)
    assert "enter to watch it play" in game.screen()
    assert "[2 Watch]" in game.press("enter").screen()


def test_an_update_travels_from_the_cell_that_it_learned_from():
    game = Game(tab="train", slippery=False, start=13).press("right right right")
    columns = []
    for _ in range(12):
        rows = game.wait(0.05).screen().splitlines()[1:17]
        columns += [row.index("◆") for row in rows if "◆" in row]
    assert len(set(columns)) > 3
    assert columns == sorted(columns, reverse=True)
    assert (columns[0] // 12, columns[-1] // 12) == (2, 1)


def test_the_route_is_the_likeliest_way_to_win():
    firm = lakegame.solve("lake", slippery=False)
    assert len(likeliest_route(firm.world, firm.policy, 0)) == 7
    icy = lakegame.solve("lake")
    assert likeliest_route(icy.world, icy.policy, 0) == [0, 4, 8, 9, 10, 14, 15]
    assert likeliest_route(firm.world, np.zeros(16, int), 0) == []


def test_the_q_panels_bars_start_at_zero_and_only_the_best_is_longest():
    rows = [row[49:] for row in Game(tab="train").press("f").screen().splitlines()[3:7]]
    best, *others = (row.count("▇") for row in rows)
    assert best > max(others) and [row.endswith("best") for row in rows] == [True] + [False] * 3

    north, pickup = Game("taxi", "train", start=328).press("f").screen().splitlines()[4:8:3]
    assert pickup.rindex("▇") < north.index("▇")


def test_steering_that_left_no_mark_is_said():
    assert "no lasting difference" in Game(tab="train", slippery=False).press("right f").screen()
    assert "no lasting difference" not in Game(tab="train", slippery=False).press("f").screen()


def test_even_a_dithering_win_earns_a_star():
    game = Game().choose("Levels")
    assert "☆" not in game.screen()
    game.press("enter " + "left " * 90 + "right right down down right escape")
    assert re.search("First steps +★☆☆", game.screen())


def test_the_lake_of_the_day_shows_its_stars_and_inspecting_counts_as_a_hint():
    game = Game().choose("Lake of the day").press("i escape")
    play, policy = game.mode, lakegame.solve(game.mode.world).policy
    while not play.episode.over:
        game.press(play.world.kind.actions[policy[play.episode.state]].key)
    assert re.search("Lake of the day +★★☆", game.press("m").screen())


def test_the_editor_starts_a_new_lake_or_takes_the_open_one():
    game = Game("lake8").choose("Editor")
    assert "H" not in "".join(game.press("n").mode.world.rules.tiles)
    assert game.press("o").mode.world.rules.tiles == lakegame.make_world("lake8").rules.tiles
