"""A lesson's text, split into pages. The app's lessons say what its lines mean."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lakegame.base.errors import InputError
from lakegame.base.other_files import is_script
from lakegame.base.reading import reading, text_of

MOST_BYTES, MOST_PAGES = 200_000, 100
OPENERS = ("play", "watch", "train", "blind", "compare", "plan")
QUESTION_WORDS = ("ask", "choice", "answer", "because")
LETTERS = "abcde"


class Placed(NamedTuple):
    line: int
    text: str


class LessonError(InputError):
    """Its text already names the file and the line."""


@dataclass
class MultipleChoice:
    text: Placed
    choices: list[Placed] = field(default_factory=list)
    answers: list[Placed] = field(default_factory=list)
    """The choices that are marked as right. There must be one."""
    because: list[Placed] = field(default_factory=list)


@dataclass
class Page:
    title: Placed
    scene: list[Placed] = field(default_factory=list)
    """With those of earlier pages that it carries on from."""
    own_from: int = 0
    """Where in `scene` its own lines begin."""
    paragraphs: list[list[Placed]] = field(default_factory=list)
    question: MultipleChoice | None = None


@dataclass
class Lesson:
    source: str
    folder: Path
    title: str
    about: str
    pages: list[Page]

    def mistake(self, line: int, problem: object) -> LessonError:
        return LessonError(f"{self.source}, line {line}: {problem}")


@cache
def built_in() -> tuple[Lesson, ...]:
    folder = Path(__file__).with_name("lessons")
    found = sorted(folder.glob("*.txt"), key=lambda path: int(path.name.partition("-")[0]))
    return tuple(parse(each.read_text("utf-8"), each.name, folder) for each in found)


def read_lesson(path: Path) -> Lesson:
    with reading(path, "cannot be read as a lesson") as file:
        data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise InputError(f"is too large: a lesson can be at most {MOST_BYTES // 1000} kB.")
        text = text_of(data)
        if is_script(text) and not re.search(r"^[ \t]*>", text, re.MULTILINE):
            raise InputError("is a script, not a lesson.")
    return parse(text, str(path), path.parent)


def parse(text: str, source: str, folder: Path) -> Lesson:
    lesson = Lesson(source, folder, Path(source).stem, "", [])
    in_paragraph = False
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        page = lesson.pages[-1] if lesson.pages else None
        if line.startswith("##"):
            if len(lesson.pages) == MOST_PAGES:
                raise lesson.mistake(number, f"a lesson can have {MOST_PAGES} pages at most.")
            carried = list(page.scene) if page else []
            lesson.pages.append(Page(Placed(number, line.strip("# ")), carried, len(carried)))
        elif page is None:
            if line.startswith(">"):
                raise lesson.mistake(number, "a scene line belongs under a page's ## title.")
            if line.startswith("#"):
                lesson.title = line.strip("# ")
            else:
                lesson.about = f"{lesson.about} {line}".strip()
        elif line.startswith(">"):
            verb, _, rest = " ".join(line[1:].split()).partition(" ")
            if verb.lower() in OPENERS:
                page.scene, page.own_from = [], 0
            if verb.lower() in QUESTION_WORDS:
                _add_to_question(lesson, page, verb.lower(), Placed(number, rest))
            else:
                page.scene.append(Placed(number, line[1:].strip()))
        elif line:
            if not in_paragraph or line.startswith("- "):
                page.paragraphs.append([])
            page.paragraphs[-1].append(Placed(number, line))
        in_paragraph = bool(line) and not line.startswith(("##", ">"))
    if not lesson.pages:
        raise InputError(f"{source} has no pages. Begin each one with a line such as: ## Its title")
    for question in (page.question for page in lesson.pages if page.question):
        if len(question.answers) != 1 or not 2 <= len(question.choices) <= len(LETTERS):
            problem = f"a question needs one answer line, and 1 to {len(LETTERS) - 1} choice lines."
            raise lesson.mistake(question.text.line, problem)
    return lesson


def _add_to_question(lesson: Lesson, page: Page, verb: str, words: Placed) -> None:
    question = page.question
    if not words.text:
        raise lesson.mistake(words.line, f"{verb} needs some words after it.")
    if verb == "ask":
        if question:
            raise lesson.mistake(words.line, "a page can ask only one question.")
        page.question = MultipleChoice(words)
    elif not question:
        raise lesson.mistake(words.line, f"{verb} belongs under an ask line.")
    elif verb == "because":
        question.because.append(words)
    else:
        question.choices.append(words)
        if verb == "answer":
            question.answers.append(words)
