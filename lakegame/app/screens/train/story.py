"""What Train says of its run."""

from lakegame.analysis.doctor.checkup import Finding
from lakegame.app.screens.train.state import Training
from lakegame.app.sliders import SLIDERS
from lakegame.exact.solving import USUAL_GAMMA
from lakegame.numerals import counted, headline, measure_verb, roughly
from lakegame.render.text import Line, Span, badge, key, muted, strong, tint
from lakegame.render.words.steps import explain

WHAT_IF = "Each move holds that setting fixed, and trains again from the same seed."


def tell(mode: Training) -> list[Line | str]:
    run = mode.run
    says = mode.director.says if mode.directed and mode.director else ""
    if held := mode.sliders.held:
        about: Line = [strong(SLIDERS[held].symbol), f" is {SLIDERS[held].about}."]
        if mode.what_if:
            return [_scores(mode), about, [muted(WHAT_IF)], [tint("updated", mode.what_if.differs)]]
        past = "Moving it here, in the past, makes the run branch."
        return [
            about,
            [muted(past if run.steps < run.furthest.steps else "Once moved, it stays put.")],
        ]
    if mode.explained:
        choice, *rest = explain(mode.world, mode.explained, run.settings.learner)
        return [[tint("good", says, bold=True)] if says else choice, *rest]
    if mode.finding and not says:
        cause, keys, evidence = _warning(mode.finding)
        return [cause, keys, _steering(mode) or evidence]
    if mode.blurred:
        return _progress(mode, says)
    if mode.just_finished:
        return _summary(mode)
    if run.steps:
        return ["A new episode starts here. Steer with the arrows, or let it choose."]
    if run.first_table is not None:
        return [["It carries on from the given table. ", key("k"), " checks up on that table."]]
    belief = "knows nothing: every value is 0"
    if start := run.settings.initial_q:
        belief = f"starts with every value at {start:g}"
        belief += ", so untried moves look good" if start > 0 else ""
    return [
        [strong(f"The agent {belief}.")],
        "It learns only by trying moves and seeing what they bring.",
        [key("space"), " shows it learning. ", key("n"), " takes one step and explains it."],
        [key("f"), muted(" trains to the end at once. The arrows steer it.")],
    ]


def cause_of(finding: Finding) -> Line:
    sign = badge("bad", " ! ") if finding.alarm else badge("good", " ✓ ")
    return [sign, strong(f" {finding.cause}.")]


def _warning(finding: Finding) -> list[Line | str]:
    keys: list[Span | str] = [key("k"), muted(" says more.")]
    if finding.remedy:
        fix = finding.fix.split(":")[0].rstrip(".").lower()
        keys = [key("x"), f" fixes it: {fix}. ", *keys]
    return [cause_of(finding), keys, finding.evidence]


def _progress(mode: Training, says: str) -> list[Line | str]:
    run, speed = mode.run, mode.steps_per_second
    rate = f" at {roughly(speed)} steps a second" if speed else ""
    won = f"{counted(run.wins, 'win')} in {counted(run.episodes, 'episode')}"
    return [
        [tint("good", says, bold=True) if says else strong(f"Learning{rate}.")],
        f"{won} and {roughly(run.steps)} steps so far.",
        [key("space"), muted(" pauses, and explains the latest step.")],
    ]


def _scores(mode: Training) -> Line:
    world, gamma = mode.world, mode.run.settings.gamma
    score, optimal, gets = mode.curves.score, mode.curves.optimal, measure_verb(world.kind.measure)
    best = headline(world.kind.measure, optimal.headline(world)) if optimal else "…"
    beaten = score and optimal and score.headline(world) > optimal.headline(world) + 0.005
    rival = f"Optimal at γ {gamma:g}" if beaten or gamma < USUAL_GAMMA else "Optimal play"
    own = tint("good", mode.greedy_score, bold=True)
    return [f"Always taking its best action, it {gets} ", own, f". {rival} {gets} {best}."]


def _summary(mode: Training) -> list[Line | str]:
    run = mode.run
    trained = strong(f"Trained for {counted(run.episodes, 'episode')}")
    route = " Its likeliest way is marked." if mode.route else ""
    more: Line = [
        key("i"), muted(" asks why,  "), key("o"), muted(" changes the overlay,  "),
        key("t"), muted(" tries what if,  "), key("b"), muted(" rewinds."),
    ]  # fmt: skip
    return [
        [trained, f" ({counted(run.steps, 'step')}).", muted(route)],
        _scores(mode),
        [key("2" if mode.what_if else "enter"), " shows it play. ", key("space"), " trains on."],
        _steering(mode) or more,
    ]


def _steering(mode: Training) -> Line:
    if not (mode.unsteered and mode.curves.score):
        return []
    measure = mode.world.kind.measure
    alone = headline(measure, mode.unsteered.headline(mode.world))
    text = f"Steered, it {measure_verb(measure)} {mode.greedy_score}; left alone, {alone}."
    if alone == mode.greedy_score:
        text = "Your steering made no lasting difference: left alone, it ends up scoring the same."
    return [tint("updated", text)]
