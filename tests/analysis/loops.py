"""Writes training scripts as people do, each with one known fault or with none."""

import random
from typing import NamedTuple

TABLES = {
    # How it is made, and how a cell and a row are read.
    "array": ("np.zeros((S, A))", "{q}[{s}, {a}]", "{q}[{s}]"),
    "float32": ("np.zeros([S, A], dtype=np.float32)", "{q}[{s}][{a}]", "{q}[{s}, :]"),
    "lists": ("[[0.0] * A for _ in range(S)]", "{q}[{s}][{a}]", "{q}[{s}]"),
    "rows": ("defaultdict(lambda: np.zeros(A))", "{q}[{s}][{a}]", "{q}[{s}]"),
    "pairs": ("defaultdict(float)", "{q}[{s}, {a}]", "[{q}[{s}, b] for b in range(A)]"),
    "dicts": (
        "{i: {b: 0.0 for b in range(A)} for i in range(S)}",
        "{q}[{s}][{a}]",
        "list({q}[{s}].values())",
    ),
}
NAMES = [
    ("Q", "s", "a", "r", "s2", "alpha", "gamma", "epsilon"),
    ("q_table", "state", "action", "reward", "new_state", "learning_rate", "discount", "eps"),
    ("brain", "obs", "move", "pay", "next_obs", "lr", "discount_factor", "exploration_rate"),
]
SUMS = [
    "{cell} += {al} * ({target} - {cell})",
    "{cell} = (1 - {al}) * {cell} + {al} * ({target})",
    "{cell} = {cell} + {al} * ({target} - {cell})",
]
WRONG_FUTURES = {
    "wrong-row": "np.max({row})",
    "one-cell": "np.max({same_action})",
    "max-from-zero": "max(0, np.max({next_row}))",
    "argmax": "np.argmax({next_row})",
    "min": "np.min({next_row})",
}
WRONG_TARGETS = {
    "no-reward": "{g} * {future}",
    "no-gamma": "{r} + {future}",
    "future-subtracted": "{r} - {g} * {future}",
}
WRONG_SUMS = {
    "no-error": "{cell} += {al} * ({target})",
    "no-old-value": "{cell} = {al} * ({target} - {cell})",
    "old-value-twice": "{cell} += (1 - {al}) * {cell} + {al} * ({target})",
    "blend-swapped": "{cell} = {al} * {cell} + (1 - {al}) * ({target})",
    "sign": "{cell} += {al} * ({cell} - ({target}))",
    "bracket": "{cell} += {al} * ({r} + {g} * ({future} - {cell}))",
    "no-alpha": "{cell} += {target} - {cell}",
}
IN_THE_UPDATE = [*WRONG_FUTURES, *WRONG_TARGETS, *WRONG_SUMS, "wrong-cell", "last-step"]
ELSEWHERE = [
    "epsilon-reversed",
    "worst-action",
    "action-never-drawn",
    "steps-on",
    "state-stuck",
    "integer-table",
]
ALGORITHMS = ["q-learning", "sarsa", "expected-sarsa", "double-q", "monte-carlo"]


class Loop(NamedTuple):
    text: str
    algorithm: str
    alpha: float
    gamma: float
    line: int | None
    """That of the fault."""


def write_loop(seed, fault=None):
    dice = random.Random(f"{seed} {fault}")
    pick = dice.choice
    algorithm = pick(ALGORITHMS)
    if fault:
        algorithm = "q-learning" if fault in WRONG_FUTURES else pick(["q-learning"] * 3 + ["sarsa"])
    taxi = fault in ("max-from-zero", "last-step") or dice.random() < 0.5
    shape = pick(["flat", "function", "class"])
    make, cell, row = TABLES["array" if fault == "integer-table" else pick(list(TABLES))]
    if fault == "integer-table":
        make = "np.zeros((S, A), dtype=int)"
    q, s, a, r, s2, al, g, eps = pick(NAMES)
    alpha, gamma = pick([0.1, 0.3, 0.7, 0.85]), pick([0.6, 0.9, 0.95, 0.99])
    extra = pick(["", "", "decay", "shaped", "time-out", "test games"])
    if (extra == "shaped" and (fault or algorithm in ALGORITHMS[2:])) or (
        extra == "decay" and algorithm == "expected-sarsa"
    ):
        extra = ""
    own = "self." if shape == "class" else ""
    q, other, al, g, eps = (own + name for name in (q, f"{q}_b", al, g, eps))

    def at(form, table, state, action=""):
        return form.format(q=table, s=state, a=action)

    def mark(line, *faults):
        return f"{line}  # FAULT" if fault in faults else line

    acts_on = (
        at(row, q, "x")
        if algorithm != "double-q"
        else f"np.add({at(row, q, 'x')}, {at(row, other, 'x')})"
    )
    draw = (
        "random.randint(1, A - 1)"
        if fault == "action-never-drawn"
        else pick(["random.randrange(A)", "env.action_space.sample()"])
    )
    worst = fault == "worst-action"
    choose = [
        mark(
            f"if random.random() {'>' if fault == 'epsilon-reversed' else '<'} {eps}:",
            "epsilon-reversed",
        ),
        mark(f"    return {draw}", "action-never-drawn"),
        f"values = np.array({acts_on})",
        mark(
            f"return int(np.argmin({acts_on}))"
            if worst
            else "return int(np.random.choice(np.flatnonzero(values == values.max())))",
            "worst-action",
        ),
    ]

    words = {"r": r, "al": al, "g": g, "cell": at(cell, q, s2 if fault == "wrong-cell" else s, a)}
    words |= {"row": at(row, q, s), "next_row": at(row, q, s2), "same_action": at(cell, q, s2, a)}
    future = {
        "sarsa": at(cell, q, s2, "following"),
        "expected-sarsa": f"((1 - {eps}) * np.max({{next_row}}) + {eps} * np.mean({{next_row}}))",
    }.get(algorithm, "np.max({next_row})")
    learn, future = [], WRONG_FUTURES.get(fault, future).format(**words)
    if algorithm == "double-q":
        learn.append(f"one, two = ({q}, {other}) if random.random() < 0.5 else ({other}, {q})")
        future, words["cell"] = (
            at(cell, "two", s2, f"int(np.argmax({at(row, 'one', s2)}))"),
            at(cell, "one", s, a),
        )
    apart = dice.random() < 0.5
    if apart or extra == "time-out":
        learn.append(
            mark(
                f"ahead = 0 if {'done' if extra == 'time-out' else 'ended'} else {future}",
                *WRONG_FUTURES,
            )
        )
        future = "ahead"
    words["future"] = future
    words["target"] = WRONG_TARGETS.get(fault, "{r} + {g} * {future}").format(**words)
    on_this_line = [
        *WRONG_TARGETS,
        *WRONG_SUMS,
        "wrong-cell",
        *(() if future == "ahead" else WRONG_FUTURES),
    ]
    learn.append(mark(WRONG_SUMS.get(fault, pick(SUMS)).format(**words), *on_this_line))

    def call(name, arguments):
        return f"{own}{name}({arguments})"

    step = [f"{s2}, {r}, ended, cut, info = env.step({a})", "done = ended or cut"]
    step += [f"{r} = -1 if ended and not {r} else {r} - 0.01"] if extra == "shaped" else []
    step += [f"following = {call('choose', s2)}"] if algorithm == "sarsa" else []
    if algorithm == "monte-carlo":
        step.append(f"history.append(({s}, {a}, {r}))")
    else:
        step += [mark("if ended:", "last-step"), "    break"] if fault == "last-step" else []
        step += (
            learn
            if shape == "flat"
            else [call("learn", f"{s}, {a}, {r}, {s2}, ended, done, following")]
        )
    step += [] if fault == "state-stuck" else [f"{s} = {s2}"]
    step += [f"{a} = {'following' if algorithm == 'sarsa' else call('choose', s)}"]
    step += [] if fault == "steps-on" else ["if done:", "    break"]
    reset = "env.reset()[0]"
    episode = [
        f"{s}, history, following = {reset}, [], 0",
        f"{a} = {call('choose', s)}",
        "for t in range(200):",
        *indent(step),
    ]
    if algorithm == "monte-carlo":
        back = [
            f"total = {r} + {g} * total",
            f"{words['cell']} += {al} * (total - {words['cell']})",
        ]
        episode += ["total = 0", f"for {s}, {a}, {r} in reversed(history):", *indent(back)]
    episode += [f"{eps} = max(0.1, {eps} * 0.99)"] + (
        [f"{al} *= 0.995"] if extra == "decay" else []
    )
    train = [
        f"for episode in range({150 if taxi else 40 if fault == 'steps-on' else 700}):",
        *indent(episode),
    ]
    if extra == "test games":
        train += [
            f"{s} = {reset}",
            "for t in range(50):",
            f"    result = env.step({call('choose', s)})",
            f"    {s} = {reset} if result[2] else result[0]",
        ]

    settings = [
        f"{al}, {g}, {eps} = {alpha}, {gamma}, {pick([0.3, 0.8])}",
        mark(f"{q} = {make}", "integer-table"),
    ]
    settings += [f"{other} = {make}"] if algorithm == "double-q" else []
    first = "self, " if own else ""
    helpers = [f"def choose({first}x):", *indent(choose)]
    if shape != "flat":
        helpers += [
            f"def learn({first}{s}, {a}, {r}, {s2}, ended, done, following):",
            *indent(learn),
        ]
    body = {
        "flat": [*settings, *helpers, *train],
        "function": ["def main():", *indent([*settings, *helpers, *train]), "main()"],
        "class": [
            "class Agent:",
            *indent(
                [
                    "def __init__(self):",
                    *indent(settings),
                    *helpers,
                    "def train(self):",
                    *indent(train),
                ]
            ),
            "Agent().train()",
        ],
    }[shape]
    world = '"Taxi-v4"' if taxi else f'"FrozenLake-v1", is_slippery={pick([True, False])}'
    lines = [
        "import random",
        "from collections import defaultdict",
        "import numpy as np",
        "import gymnasium as gym",
        f"env = gym.make({world})",
        f"random.seed({seed}); np.random.seed({seed}); env.action_space.seed({seed}); "
        f"env.reset(seed={seed})",
        "S, A = env.observation_space.n, env.action_space.n",
        *body,
    ]
    marked = next((number for number, line in enumerate(lines, 1) if "# FAULT" in line), None)
    return Loop("\n".join(lines).replace("  # FAULT", "") + "\n", algorithm, alpha, gamma, marked)


def indent(lines):
    return [f"    {line}" for line in lines]
