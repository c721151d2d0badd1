"""A phone's buttons and words, with no browser."""

import random
import re

from lakegame import solve
from lakegame.app.screens.lessons.page import page_text
from lakegame.classroom.script import built_in
from lakegame.render.text import plain_text
from tests.web.phone import phone

PAD = slice(0, 6)
LONGEST_NAME = 16
KEY_WORDS = re.compile(r"\b(esc|escape|enter|tab|ctrl|pgdn|mouse|click|keys?)\b|\([a-z]\)", re.I)


def cut_off(game):
    return [each.id for each in game.game.query("#side, Explanation") if each.max_scroll_y]


async def test_a_taxi_level_is_won_on_the_pad_and_one_tap_more_does_nothing():
    async with phone() as game:
        await game.choose("Levels", "Taxi: first fare")
        assert game.places[PAD] == ["pickup", "↑", "dropoff", "←", "↓", "→"]
        assert not cut_off(game)
        assert not KEY_WORDS.search(game.words)
        play = game.session.mode
        policy, dropoff = solve(play.world).policy, game.id_of("dropoff")
        while not play.episode.over:
            action = play.world.kind.actions[policy[play.episode.state]]
            await game.tap(action.name if action.symbol.isalpha() else action.symbol)
        assert game.places[PAD] == [""] * 6
        await game.send(("button", dropoff))
        assert "YOU WON" in game.words
        assert "next level" in game.places


async def test_one_tap_too_many_does_not_wipe_a_race():
    async with phone() as game:
        await game.choose("Race")
        await game.tap("rival")  # The optimal one.
        race = game.session.mode
        for rounds in (1, 2, 3):
            await game.tap("↓")  # Into a hole.
            place, skip = game.places.index("skip"), game.id_of("skip")
            await game.send(("button", skip), ("button", skip))
            assert (race.results, game.places[place]) == ([-1] * rounds, "")
            if rounds < 3:
                await game.tap("next round", "restart")
                assert "Throw away this race" in game.words
                back = game.id_of("Back")
                await game.send(("button", back), ("button", back))
                assert game.session.mode is race
        assert "wins the race, 3 to 0. [race again] races again" in game.words


async def test_menu_does_not_answer_the_learner_question():
    async with phone() as game:
        await game.tap("Train")
        menu, version = game.id_of("Menu"), game.told["buttons"][0]["version"]
        await game.send(("button", game.id_of("Change the learner")), ("button", menu))
        await game.send(("tap", version, 0, 0))  # Beside the question, which would close it.
        assert "learner?" in game.words
        assert "Menu" not in game.places
        assert {"Q-learning", "Monte Carlo", "Dyna-Q"} < set(game.places)
        answer = game.id_of("Monte Carlo")
        await game.send(("button", answer), ("button", answer))
        assert "Monte Carlo ·" in game.words


async def test_a_pause_that_comes_after_the_end_of_training_does_not_train_on():
    async with phone() as game:
        await game.tap("Train", "run")
        pause = game.id_of("pause")
        await game.tap("finish")
        await game.send(("button", pause))
        assert not game.session.mode.pace.running
        assert "Press [watch it play]" in game.words


async def test_a_tap_is_not_kept_for_a_page_that_is_being_set_up():
    async with phone() as game:
        await game.tap("lessons")
        await game.send(*[("button", game.id_of("next page"))] * 2)
        assert game.game.page.number == 1


async def test_whatever_is_tapped_no_other_command_comes_under_the_finger():
    dice, changed = random.Random(0), 0
    async with phone() as game:
        await game.choose("Taxi")
        for turn in range(60):
            [before] = game.told["buttons"]
            live = [place for place, each in enumerate(before["places"]) if each["id"]]
            place = dice.choice([place for place in live if place < 12 or turn % 4 == 0] or live)
            await game.send(("button", before["places"][place]["id"]))
            old, new = before["places"][place], game.told["buttons"][0]["places"][place]
            assert not new["id"] or new["key"] == old["key"]
            changed += not new["id"]
            assert not KEY_WORDS.search(game.words)
    assert changed > 3


async def test_train_and_predict_fit_a_small_phone():
    async with phone() as game:
        for world in ("Frozen Lake", "Taxi"):
            await game.choose(world)
            for label in ("Train", "step", "Predict", "reveal", "next", "Back", "finish"):
                await game.tap(label)
                assert not cut_off(game), (world, label)
                assert game.game.board.size.height >= 10
        await game.choose("Frozen Lake")
        await game.choose("Planning")
        await game.tap("Predict")
        await game.send(("field", "0,333"), ("button", game.id_of("reveal")))
        assert "RIGHT You said 0,333. 1 of 1 right" in game.words
        assert not cut_off(game)


async def test_no_dialog_notice_or_screen_names_a_key():
    async with phone() as game:
        await game.tap("Train")
        for label in ("Save", "Choose another world", "Help", "Run until", "Check up"):
            await game.tap(label)
            assert not KEY_WORDS.search(game.words)
            await game.tap("Back")
        for entry in ("Editor", "Blind play", "Planning", "Race"):
            await game.choose(entry)
            assert not KEY_WORDS.search(game.words)
        await game.tap("rival")
        assert "Optimal" in game.words


async def test_each_key_in_a_lesson_is_a_button_on_its_page():
    async with phone() as game:
        for lesson in built_in():
            for number, page in enumerate(lesson.pages):
                text = " ".join(line.text for lines in page.paragraphs for line in lines)
                if "`" not in text and not page.question:
                    continue
                game.session.navigator.lessons.open(lesson, number)
                await game.send()
                lines = game.reword(page_text(game.game.page, beside_the_board=False))
                names = re.findall(r"\[(.*?)\]", " ".join(map(plain_text, lines)))
                choices = page.question.choices if page.question else []
                assert len(names) == text.count("`") // 2 + len(choices)
                assert {*names, "next page"} <= set(game.places), page.title
                assert not page.question or not cut_off(game), page.title
                assert max(map(len, names)) <= LONGEST_NAME
