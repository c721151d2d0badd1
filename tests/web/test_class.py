"""A live class: what is copied, who may do what, and what the answers come to."""

import asyncio
from functools import partial
from pathlib import Path

import pytest
from textual.app import App

from lakegame.app.guest.copying import pack, unpack
from lakegame.app.guest.teacher import TeacherGame
from lakegame.app.quiz import Poll
from lakegame.app.screens.catalog import SCREENS
from lakegame.classroom.script import built_in, parse
from lakegame.render.text import plain_text
from lakegame.web.lecture import TEACHER_AWAY_SECONDS
from tests.helpers import Game, painted, text_of
from tests.web.phone import phone
from tests.web.serving import served, visiting

LESSON = """# Mine
## A choice
> ask Which [bold]one[/]?
> choice This
> answer That
## A sum
> train lake --no-slippery --start 14 --alpha 0.25 --gamma 0.8 --initial-q 0.5
> predict
"""


def copied(teacher, student):
    navigation, place = student.session.navigation, unpack(teacher, student.session)
    navigation.borrowed = place.workspace
    navigation.go([navigation.places[0], place])
    return student.settle()


def teachers_scene(game):
    return ("scene", 0, pack(game.session))


def test_a_copy_of_every_built_in_page_looks_like_the_teachers():
    teacher, student = Game(guest=True), Game("taxi", guest=True)
    for lesson in built_in():
        for index in range(len(lesson.pages)):
            teacher.session.navigator.lessons.open(lesson, index)
            teacher.settle()
            assert copied(pack(teacher.session), student).screen() == teacher.screen()


def test_every_other_screen_is_copied_even_while_it_works():
    teacher, student, seen = Game(guest=True), Game("taxi", guest=True), set()

    def check(last_key):
        teacher.session.press(last_key)
        teacher.session.update()
        copied(pack(teacher.session), student)
        for game in (teacher, student):
            getattr(game.mode, "wait", lambda: None)()
        assert student.screen().splitlines()[:-1] == teacher.screen().splitlines()[:-1]
        seen.add(type(student.mode))

    for before, last_key in (
        ("", "right"),
        ("down " * 40, "g"),
        ("3 right n n", "n"),
        ("", "P"),
        ("escape f", "k"),
        ("escape", "t"),
        ("escape", "2"),
    ):
        teacher.press(before)
        check(last_key)
    for entry in ("Race", "Blind play", "Editor", "Planning", "Compare"):
        teacher.choose(entry)
        check("right")
    teacher.choose("Levels").press("down enter")
    check("space")
    assert {kind.__name__ for kind in SCREENS.keys() - seen} == {"Menu", "Debugging", "Reading"}


def test_a_copy_trains_and_rewinds_as_the_teachers_run_does():
    teacher = Game("taxi", "train", guest=True).press("right f")
    student = copied(pack(teacher.session), Game(guest=True))
    for game in (teacher, student):
        game.press("b b E n")
    assert student.run is not teacher.run
    assert student.run.q.tolist() == teacher.run.q.tolist()


@pytest.mark.parametrize("page", [True, False])
async def test_a_students_own_game_is_under_all_that_they_open_in_class(page):
    teacher = Game(tab="train", guest=True).press("right right")
    if page:
        teacher.session.navigator.lessons.open(built_in()[1])
    async with phone() as student:
        await student.choose("Race")
        await student.tap("→")
        own, session = list(student.session.navigation.places), student.session
        await student.tap("Help")
        for exploring in ([], ["Play"], ["Menu"]):
            await student.send(teachers_scene(teacher.settle()), teachers_scene(teacher))
            assert student.screen is student.game
            assert session.place.workspace.world.name == "lake"
            await student.tap(*exploring)
            if page and exploring == ["Play"]:
                await student.tap("next page")
            if not page and exploring == ["Menu"]:
                await student.tap("Back")  # To the teacher's screen, which it was opened from.
            await student.tap("Back")
            assert session.navigation.places == own
        assert session.work.pieces == [own[0].workspace]


@pytest.mark.parametrize(
    ("opening", "answers", "chart"),
    [
        # Q is 0.5, α 0.25, γ 0.8 and the next value 0.5, with a reward of −1 for the step.
        (
            "train lake --no-slippery --rewards 1,0,-1 --alpha 0.25 --gamma 0.8 --initial-q 0.5",
            ".225 0,23 .25 .25 0.250 -.6 .35 .475 .125 -.275 7 8",
            "✓ 0.225 · 2 got it right|0.250 · 3 forgot γ|-0.600 · 1 forgot α|"
            "0.350 · 1 forgot to subtract Q|0.475 · 1 forgot the reward|other answers · 4",
        ),
        # With α and γ alike, nothing tells these two mistakes apart.
        (
            "train lake --no-slippery --alpha 0.5 --gamma 0.5\n> until reward",
            ".25 .25 9 9",
            "✓ 0.125 · 0 got it right|0.250 · 2 forgot γ or forgot α|9.000 · 2",
        ),
        # Cell 14 is worth 1, and state 10 has one move of four that leads there.
        (
            "plan lake --no-slippery --gamma 0.9\n> sweeps 1\n> inspect 10",
            ".9 1 .225",
            "✓ 0.900 · 1 got it right|1.000 · 1 forgot γ|0.225 · 1 took the mean",
        ),
    ],
)
def test_wrong_answers_are_named_for_the_mistakes_that_give_them(opening, answers, chart):
    game = Game()
    game.session.navigator.lessons.open(parse(f"## A\n> {opening}\n> predict", "", Path()))
    game.settle().mode.poll = Poll(1, True, print, answers=answers.split())
    lines = [plain_text(line).strip() for line in game.mode.chart(40)]
    assert lines[::2] == chart.split("|")


@pytest.mark.parametrize("size", [(80, 24), (120, 33)])
async def test_the_chart_of_each_built_in_question_fits_the_projector(size):
    class Teacher(TeacherGame):
        def get_driver_class(self):
            return App.get_driver_class(self)

        _tell = tell_server = lambda *_: None

    game = Teacher(None, None, "http://example.edu/")
    async with game.run_test(size=size) as pilot:
        for lesson in built_in():
            for index in (n for n, page in enumerate(lesson.pages) if page.question):
                game.session.navigator.lessons.open(lesson, index)
                while game.session.held_up:
                    await asyncio.sleep(0.005)
                await game.press("R")
                quiz = game.session.place.quiz
                for message in (["room", 3, 3], ["revealed", quiz.poll.number, list("aab")]):
                    await game.hear(message)
                    await game.show()
                    await painted(pilot)
                    assert not game.game.query_one("#page").max_scroll_y, text_of(game)
                assert "✓" in text_of(game)


async def test_a_student_can_do_nothing_that_is_the_teachers_and_has_one_answer():
    Path("mine.txt").write_text(LESSON)
    with served("mine.txt", "--max-visitors", "2") as server:
        async with (
            visiting(server) as student,
            visiting(server) as other,
            visiting(server, key=server.teachers_key, until="2 joined") as teacher,
        ):
            assert "Which [bold]one[/]?" in await teacher.type("enter", until="That")
            await teacher.type("R", until="0 of 2 have answered")
            await student.type("", until="anonymous")
            for message in (
                ["bring", 0, "a scene"],
                ["scene", 0, "a scene"],
                ["reveal", 1],
                ["revealed", 1],
                ["door", True],
                ["class", False],
                ["answer", 1, "a"],
            ):
                await student.socket.send_json(message)
            shown = await student.type("Q R enter a a b", until="Sent b")
            assert "✓" not in shown
            assert "Join the class" not in shown
            await other.type("b", until="Sent b")
            assert "This" in await teacher.type("", until="2 of 2 have answered")
            chart = await teacher.type("enter", until="✓ b  That")
            assert "a  This" in chart
            await other.type("", until="RIGHT")

            await teacher.type("pagedown", until="A sum")
            await teacher.type("R", until="0 of 2 have answered")
            await student.type("", until="A sum")
            await student.type("[ b ] h i enter", until="[b]hi is not a number")
            await other.type("", until="A sum")
            await other.type("7 enter", until="Sent 7")
            await teacher.type("", until="1 of 2 have answered")
            assert "]hi" not in await teacher.type("enter", until="other answers")
    assert [path.name for path in Path().iterdir()] == ["mine.txt"]


async def test_the_door_and_the_class_last_only_while_the_teachers_page_is_open():
    with served("2") as server:
        teaching = partial(visiting, server, key=server.teachers_key)
        returning = partial(visiting, server, ticket="a" * 32)
        async with returning() as student, teaching(until="1 joined") as teacher:
            await teacher.type("d", until="The door is closed")
            await teacher.type("enter > > R", until="0 of 1 have answered")
            await student.type("", until="anonymous")
        async with (
            teaching(until="have answered") as teacher,
            returning(until="anonymous") as student,
            visiting(server, until='"closed"') as late,
        ):
            await teacher.socket.close()
            await asyncio.sleep(TEACHER_AWAY_SECONDS)
            await late.type("", until="Your game")
            await student.type("b", until="RIGHT")


def test_a_lesson_with_a_mistake_is_not_served(command):
    Path("mine.txt").write_text(LESSON.replace("> predict", "> guess"))
    assert "mine.txt, line 8" in command("serve mine.txt --port 0").err
    assert "A lesson's number" in command("serve 99 --port 0").err
