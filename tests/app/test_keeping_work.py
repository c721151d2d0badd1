"""Steered runs and painted lakes are never lost unless the user agrees."""

import signal
import time

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import lakegame
from lakegame.app import work
from lakegame.app.dialogs.offers import offers
from lakegame.app.screens.editor.state import Editor
from lakegame.base.places import data_folder
from lakegame.storage import autosave
from lakegame.storage.autosave import kept_files
from tests.helpers import Game, posix_only
from tests.terminal import Terminal

KEYS = [*"tcsmlrnbfxkoz123", "left", "right", "up", "down", "tab", "escape", "enter", "space"]
TO_THE_EDITOR = ["m", *["down"] * 7, "enter"]
MOVES = st.one_of(
    st.sampled_from(KEYS).map(lambda key: [key]),
    st.sampled_from([[*TO_THE_EDITOR, "right", "space"], ["3", "left"], ["t", "left"]]),
)


def made_by_hand(game):
    """What is on screen that could not be had again, judged without the app's own word for it."""
    if game.session.place.page:
        return None
    if isinstance(game.mode, Editor):
        return game.mode if game.mode._past else None
    return game.run if game.run.interventions and game.run.furthest.steps else None


def within_reach(game):
    pieces = [offer.piece for offer in offers(game.session) if offer.piece]
    return [piece if isinstance(piece, Editor) else piece.run for piece in pieces]


def still_made(thing):
    if isinstance(thing, Editor):
        return thing.world.rules != (thing._past or [thing.world.rules])[0]
    return bool(thing.interventions)


@given(st.lists(MOVES, min_size=4, max_size=14))
@example([["t", "escape", "left", "left", "tab", "left"]])
@example([["t", "escape", "left", "left", "t"], ["l"], ["escape"]])
@example([["left", "c", "s", "left", "c", "s"]])
def test_no_keys_lose_work_unless_the_user_agrees(moves):
    """None of these keys is `y`, which is how a user agrees."""
    game, made = Game(tab="train", learning={"episodes": 50}, guest=True), []
    for key in (key for move in moves for key in move):
        if thing := made_by_hand(game.press(key)):
            made.append(thing)
        reachable = within_reach(game)
        assert all(thing in reachable for thing in made if still_made(thing))


def test_a_branch_that_drops_earlier_steering_leaves_that_run_in_the_picker():
    game = Game(tab="train").press("right down right n [ [ [ [ [ tab left")
    assert game.run.furthest.steps == 0
    assert [len(run.interventions) for run in within_reach(game)] == [3]
    assert len(lakegame.load(kept_files()[0]).interventions) == 3


def test_a_tuned_run_is_kept():
    game = Game(tab="train").press("t left enter")
    [path] = kept_files()
    assert lakegame.load(path).settings == game.run.settings


def test_a_painted_lake_is_kept_and_offered_in_the_next_game():
    painted = Game().choose("Editor").press("right space").mode.world.rules
    game = Game()
    game.session.navigator.welcome()
    assert "w lists 1 run or lake of yours" in game.screen()
    [offer] = [offer for offer in offers(game.session) if offer.path]
    assert offer.preview().rules == painted


def test_a_file_follows_its_run_and_goes_when_the_user_agrees(monkeypatch):
    monkeypatch.setattr(work, "AFTER_AN_EDIT", 0)
    game = Game(tab="train").press("right down")
    [path] = kept_files()
    assert lakegame.load(path).steps == 2
    game.press("r y")
    assert not kept_files()


def test_the_folder_does_not_grow_without_bound_and_older_releases_files_stay(monkeypatch):
    monkeypatch.setattr(autosave, "WORK", autosave.WORK._replace(most_runs=3))
    (old := data_folder() / "kept").mkdir(parents=True)
    (old / "lake-old.txt").write_text("SG")
    for _ in range(6):
        latest = Game(tab="train").press("right").session.work.paths
    assert len(kept_files()) == 4
    assert {*latest, old / "lake-old.txt"} <= set(kept_files())


def test_runs_never_push_out_a_painted_lake_or_a_file_that_is_in_use(monkeypatch):
    monkeypatch.setattr(autosave, "WORK", autosave.WORK._replace(most_runs=1))
    [lake] = Game().choose("Editor").press("right space").session.work.paths
    game = Game(tab="train").press("right c s right c e right")
    assert len(game.session.work.paths) == 3
    assert set(kept_files()) == {lake, *game.session.work.paths}


def test_branches_push_out_only_lesser_branches(monkeypatch):
    monkeypatch.setattr(autosave, "WORK", autosave.WORK._replace(most_runs=2))
    [last_week] = Game(tab="train").press("right").session.work.paths
    game = Game(tab="train").press("right down left up right down b b b b b b")
    for _ in range(25):
        game.press("left n n b b b")
    game.session.work.save_now()
    assert last_week in kept_files()
    assert len(kept_files()) == 2 + autosave.BRANCHES.most_runs
    assert max(len(lakegame.load(path).interventions) for path in kept_files()) == 6


def test_much_steering_is_no_throwaway_even_after_a_rewind():
    Game(tab="train").press("left " * 12 + "b " * 12 + "right").session.work.save_now()
    later = Game(tab="train").press("right n n b b b " * 12)
    later.session.work.save_now()
    assert max(len(lakegame.load(path).interventions) for path in kept_files()) == 12


def test_a_branch_that_is_steered_on_becomes_a_run_of_its_own(monkeypatch):
    monkeypatch.setattr(work, "AFTER_AN_EDIT", 0)
    game = Game(tab="train").press("right down n b b b left")
    [branch] = [offer.piece for offer in offers(game.session) if "branch" in offer.about]
    game.session.navigator.open(branch)
    game.press("up")
    assert [path.parent for path in kept_files()] == [autosave.WORK.path] * 2


def test_a_visitors_branches_count_against_their_limit(monkeypatch):
    monkeypatch.setattr(work, "MOST_IN_MEMORY", 4)
    game = Game(tab="train", guest=True)
    for _ in range(12):
        game.press("left n n b b b")
    assert len(game.session.work.pieces) == 4


def test_a_rival_is_not_changed_unasked_in_the_middle_of_a_race():
    game = Game(tab="train").press("f").choose("Race").press("left c")
    assert "starts the race over" in game.screen()
    assert game.press("escape").mode.yours.steps == 1


def test_steering_twice_in_the_past_keeps_the_finished_runs_curve():
    game = Game(tab="train").press("f [ [ right b down")
    assert game.run.earlier_curve.points["episodes"][-1] == 10_000


@posix_only
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGHUP"])
def test_a_killed_game_has_kept_its_run(ending):
    with Terminal("-m", "lakegame", "train") as terminal:
        terminal.type("", until="knows nothing")
        terminal.type("\x1b[C", until="you steered")
        deadline = time.monotonic() + 30
        while ending == "SIGKILL" and not kept_files() and time.monotonic() < deadline:
            terminal.read(0.05)
        terminal.process.send_signal(getattr(signal, ending))
        while terminal.process.poll() is None and time.monotonic() < deadline:
            terminal.read(0.05)
    [path] = kept_files()
    assert len(lakegame.load(path).interventions) == 1
