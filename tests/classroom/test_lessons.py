from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lakegame import InputError
from lakegame.app.screens.lessons.state import rehearse
from lakegame.base.places import data_folder
from lakegame.classroom.script import built_in, parse, read_lesson
from lakegame.storage.preferences import Preferences
from tests.app.driving import opened, run_of, shown, until
from tests.helpers import Game

OWN = """# Mine
## One [bold]
> train lake --no-slippery --start 14 --alpha 0.25
> steer right
> expect {new} = 0.25
It is *{new}* now.
"""


def page_of(game):
    return game.session.place.page


def both_looks(game):
    """The screen as it usually is, and in the projector's view."""
    screens = []
    for projector in (False, True):
        game.session.context.preferences.change(projector=projector)
        screens.append(game.screen())
    return screens


@pytest.mark.parametrize("lesson", built_in(), ids=lambda lesson: lesson.source)
def test_every_page_holds_its_claims_and_shows_whole_forwards_and_back(lesson):
    """A page's `expect` lines are its claims, and a false one raises as the page is set up."""
    game, forwards = Game(), []
    game.session.navigator.lessons.open(lesson)
    game.settle()
    for index, page in enumerate(lesson.pages):
        assert any(line.text.startswith("expect") for line in page.scene[page.own_from :])
        assert (page_of(game).number, game.session.prompts.notice) == (index, "")
        forwards.append(both_looks(game))
        words = " ".join(page_of(game).paragraphs).replace("*", "").replace("`", "").split()
        has_chart = getattr(game.mode, "results", None) and not game.mode.showing_policies
        for screen in forwards[-1]:
            assert [word for word in words if word not in screen] == []
            assert "episodes" in screen or not has_chart
        game.press("pagedown" if page is not lesson.pages[-1] else "")
    for screens in reversed(forwards[:-1]):
        assert both_looks(game.press("pageup")) == screens


def test_the_user_takes_over_comes_back_and_leaves_with_their_own_run():
    game = Game("taxi", "train").press("e e")
    mine = game.run
    first = game.press("l" + " pagedown" * 5).screen()
    assert game.press("n n right f").screen() != first
    assert game.press("home").screen() == first
    assert (game.press("escape").run, type(game.mode).__name__) == (mine, "Training")


def test_only_the_first_launch_points_to_the_lessons():
    assert "for lessons" in Game().screen()
    Game().press("l").screen()
    assert "for lessons" not in Game().screen()


def test_a_teachers_lesson_runs_as_saved_on_windows(command):
    Path("mine.txt").write_bytes(("\ufeff" + OWN).replace("\n", "\r\n").encode())
    assert command("lesson mine.txt --check").out == "Mine: 1 page, no mistakes.\n"
    game = Game()
    game.session.navigator.lessons.open(parse(OWN, "mine.txt", Path()))
    assert "One [bold]" in game.screen()
    assert "It is 0.250 now." in game.screen()


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("train lake", "train moon", "line 3: There is no world"),
        ("--alpha 0.25", "--alpha 7", "line 3: alpha must be"),
        ("--alpha 0.25", "--alfa 0.25", "line 3: No such option"),
        ("--alpha 0.25", "alpha 0.25", "line 3: expected an option"),
        ("--alpha 0.25", "--seeds 5", "line 3: No such option"),
        ("--start 14", "--start 14 --start 1", "line 3: --start is given twice"),
        ("steer right", "steer sideways", "line 4: An action must be one of"),
        ("steer right", "jump", "line 4: A scene line's first word"),
        (
            "= 0.25",
            "= 0.5",
            "line 5: expected {new} = 0.5, but the page ends with 0.25 and 0.5",
        ),
        ("*{new}*", "{neww}", "line 6: A number's name"),
        ("*{new}*", "{new.__class__}", "line 6: A number's name"),
        ("*{new}*", "{new", "line 6: a { has no }"),
    ],
)
def test_a_mistake_is_reported_with_its_place_before_the_class_starts(command, old, new, says):
    Path("mine.txt").write_text(OWN.replace(old, new))
    result = command("lesson mine.txt")
    assert result.code == 2
    assert f"mine.txt, {says}" in result.err


@given(st.integers(0, len(OWN)), st.text("#>{}'\" \n-=0x", max_size=3))
def test_a_damaged_lesson_runs_or_is_refused(place, junk):
    try:
        rehearse(lesson := parse(OWN[:place] + junk + OWN[place + 1 :], "mine.txt", Path()))
    except InputError as refusal:
        assert "mine.txt" in str(refusal)
    else:
        assert lesson.pages


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [("0.25", "RIGHT"), (".25", "RIGHT"), ("0,25", "RIGHT"), ("0.3", "NOT QUITE")],
)
async def test_predict_hides_the_result_until_it_is_answered(typed, verdict):
    async with opened(tab="train", slippery=False, start=14) as pilot:
        run_of(pilot).change("alpha", 0.25)
        await pilot.press("P", "q", "w", "1", *["backspace"] * 3)
        await until(pilot, "What is the new Q(14,→)?")
        assert not run_of(pilot).q.any()
        await pilot.press(*typed, "enter")
        await until(pilot, verdict)
        assert "= 0 + 0.25 × (1 − 0) =  0.250" in shown(pilot)


async def test_looks_are_switched_and_remembered(command):
    async with opened(tab="train") as pilot:
        await pilot.press("n", "B", "L", "A")
        await until(pilot, lambda: "Q(0," in shown(pilot) and shown(pilot).isascii())
        assert pilot.app.game.styles.background.hex == "#FFFFFF"
    stored = Preferences(data_folder() / "preferences.json")
    assert (stored.projector, stored.light, stored.ascii) == (True, True, True)
    assert command("solve").out.isascii()
    assert not command("solve --no-ascii").out.isascii()


@pytest.mark.parametrize("world", ["lake", "taxi"])
def test_the_old_value_is_never_the_right_prediction(world):
    game = Game(world, "train").press("u r P")
    for _ in range(30):
        game.mode.typed = f"{game.mode.prediction.old:.6f}"
        game.press("enter enter")
    assert (game.mode.asked, game.mode.right) == (30, 0)


def test_with_nothing_to_predict_the_run_stays_as_it_was():
    game = Game(tab="train", learning={"alpha": 0}).press("P")
    assert "too small" in game.screen()
    assert game.run.furthest.steps == 0


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8"])
def test_a_lesson_keeps_its_accents_in_each_encoding(encoding):
    sentence = "C’est déjà l’été – où est le “trésor” ?"
    Path("mine.txt").write_text(f"# Leçon\n## Début\n> play\n{sentence}\n", encoding)
    lesson = read_lesson(Path("mine.txt"))
    assert (lesson.title, lesson.pages[0].paragraphs[0][0].text) == ("Leçon", sentence)


@pytest.mark.parametrize("lesson", built_in(), ids=lambda lesson: lesson.source)
def test_a_copy_of_a_built_in_lesson_reads_the_same(lesson):
    data = files("lakegame.classroom").joinpath("lessons", lesson.source).read_bytes()
    Path("copy.txt").write_bytes(data)
    assert read_lesson(Path("copy.txt")).pages == lesson.pages


def test_options_may_be_in_capitals_with_underscores_or_equals_signs():
    game = Game()
    text = OWN.replace("--alpha 0.25", "--ALPHA=0.25 --max_steps 7 --initial-q -0")
    game.session.navigator.lessons.open(parse(text, "mine.txt", Path()))
    world = game.settle().run.world
    assert (game.run.settings.alpha.start, world.max_steps) == (0.25, 7)
    assert not world.rules.slippery


QUESTION = """> ask Is it {new}?
> choice No
> answer Yes
> because It is a *quarter* of the way.
"""


@pytest.mark.parametrize(("key", "verdict"), [("a", "NOT QUITE"), ("b", "RIGHT"), ("enter", "")])
def test_alone_a_choice_is_marked_at_once_and_is_not_carried_to_the_next_page(key, verdict):
    game = Game()
    game.session.navigator.lessons.open(parse(f"{OWN}{QUESTION}## Two\nOn.", "mine.txt", Path()))
    assert "Is it 0.250?" in game.screen()
    assert "✓" not in game.screen() and "quarter" not in game.screen()
    words = game.press(key).words()
    assert "✓ b Yes" in words and "It is a quarter" in words and verdict in words
    assert ("You said" in words) == (key != "enter")
    assert "Is it" not in game.press("pagedown").screen()


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("answer Yes", "choice Yes", "line 7: a question needs one answer line"),
        ("choice No", "answer No", "line 7: a question needs one answer line"),
        (
            "> choice No\n",
            "> choice No\n" * 5,
            "line 7: a question needs one answer line, and 1 to 4",
        ),
        ("> ask Is it {new}?\n", "", "line 7: choice belongs under an ask line"),
        ("choice No", "ask And?", "line 8: a page can ask only one question"),
        ("choice No", "choice", "line 8: choice needs some words"),
        ("choice No", "choice {no}", "line 8: A number's name"),
        ("> ask", "> predict\n> ask", "line 8: predict is this page's question"),
    ],
)
def test_a_faulty_question_is_reported_with_its_place(command, old, new, says):
    Path("mine.txt").write_text(
        OWN.replace("> expect {new} = 0.25", "") + QUESTION.replace(old, new)
    )
    assert f"mine.txt, {says}" in command("lesson mine.txt --check").err
