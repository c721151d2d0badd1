import re
from fractions import Fraction
from pathlib import Path

import pytest

PROBLEM = re.compile(r'<div class="problem[ a-z]*">(.*?)</div>', re.DOTALL)


def worked_from_the_page(problem, alpha, gamma):
    """Reads only what a student sees."""
    symbols = re.findall(r"<th>(.)</th>", problem)
    rows = {
        state: [Fraction(value) for value in re.findall(r"<td>(.*?)</td>", cells)]
        for state, cells in re.findall(r"<th>state (\d+)</th>(.*?)</tr>", problem)
    }
    state, symbol = re.search(r"In state (\d+) it chose (.)", problem).groups()
    after, reward = re.search(r"came to state (\d+) with reward (-?[\d.]*\d)", problem).groups()
    old, future = rows[state][symbols.index(symbol)], gamma * max(rows[after])
    if chosen := re.search(r"Its next action is (.)", problem):
        future = gamma * rows[after][symbols.index(chosen[1])]
    return old + alpha * (Fraction(reward) + future * ("The game ended" not in problem) - old)


@pytest.mark.parametrize(
    "world",
    [
        "lake",
        "taxi --rainy",
        "cliff",
        "windy --algorithm sarsa",
        "bridge",
        "lake --no-slippery --alpha 0.3",
    ],
)
def test_the_key_follows_from_the_printed_numbers(command, world):
    assert command(f"worksheet {world} --students 30 --seed 1").code == 0
    page = Path("worksheet-1.html").read_text("utf-8")
    key = re.findall(r'"result">(.*?)<', Path("worksheet-1-key.html").read_text("utf-8"))
    alpha, gamma = map(Fraction, re.search(r"α = ([\d.]+) and γ = ([\d.]*\d)", page).groups())
    problems = PROBLEM.findall(page)
    assert [worked_from_the_page(each, alpha, gamma) for each in problems] == list(
        map(Fraction, key)
    )
    assert (page.count("<section"), len(set(problems))) == (30, 150)
    assert "result" not in page


@pytest.mark.parametrize("world", ["lake", "four-by-three", "taxi", "maze"])
def test_the_key_of_backups_follows_from_the_printed_numbers(command, world):
    def total(row):
        cells = re.findall(r"<td>([^<]+)</td><td>([^<]+)</td><td>(?:ends|V\S* = ([^<]+))</td>", row)
        return sum(
            Fraction(chance) * (Fraction(reward) + Fraction("0.9") * Fraction(value or 0))
            for chance, reward, value in cells
        )

    assert command(f"worksheet {world} --algorithm value-iteration").code == 0
    problems = PROBLEM.findall(Path("worksheet-0.html").read_text("utf-8"))
    key = re.findall(r'"result">(.*?)<', Path("worksheet-0-key.html").read_text("utf-8"))
    assert len(set(problems)) == 150
    for problem, answer in zip(problems, key, strict=True):
        best = max(map(total, problem.split("</tr>")[1:-1]))
        assert len(answer.partition(".")[2]) == 3
        assert abs(Fraction(answer) - best) <= Fraction("0.0005")


def test_other_worksheets_are_not_overwritten(command):
    assert command("worksheet --students 2").code == command("worksheet --students 2").code == 0
    assert "holds other worksheets" in command("worksheet taxi --students 2").err
