"""What Train says of its run."""

import math

from lakegame.analysis.doctor.checkup import Finding
from lakegame.app.board_options import USUAL
from lakegame.app.screens.train.state import Training
from lakegame.app.sliders import SLIDERS
from lakegame.base.numerals import counted, headline, measure_verb, roughly
from lakegame.exact.solving import USUAL_GAMMA
from lakegame.render.error_curve import off_by
from lakegame.render.text import Line, Span, badge, key, muted, strong, tint
from lakegame.render.words.moves import slipping
from lakegame.render.words.steps import explain, in_plain_words

WHAT_IF = "Each move holds that setting fixed, and trains again from the same seed."


def tell(mode: Training) -> list[Line | str]:
    run = mode.run
    says = mode.director.says if mode.directed and mode.director else ""
    if held := mode.sliders.held:
        about: Line = [SLIDERS[held].meaning]
        if mode.what_if:
            differs = tint("updated", mode.what_if.differs)
            return [_scores(mode), about, [differs if differs.text else muted(WHAT_IF)]]
        past = "Moving it here, in the past, makes the run branch."
        return [
            about,
            [muted(past if run.steps < run.furthest.steps else "Once moved, it stays put.")],
        ]
    if mode.explained:
        if says:  # The update's sum is shown only once the user steps.
            return [[tint("good", says, bold=True)], *in_plain_words(mode.world, mode.explained)]
        return list(explain(mode.world, mode.explained, run.settings.learner))
    if mode.finding and not says:
        cause, keys, evidence = _warning(mode.finding)
        return [cause, keys, _steering(mode) or evidence]
    if mode.blurred:
        return _progress(mode, says)
    if mode.just_finished:
        return _summary(mode)
    if run.steps:
        return [[strong(f"After {counted(run.episodes, 'episode')}:")], _scores(mode)]
    if run.first_table is not None:
        return ["It carries on from the given table."]
    belief = "knows nothing yet: every value is 0"
    if start := run.settings.initial_q:
        belief = f"starts with every value at {start:g}"
        belief += ", so untried moves look good" if start > 0 and mode.world.has_choices else ""
    return [
        [strong(f"The agent {belief}.")],
        "It learns by trying moves and seeing what they bring.",
        *filter(None, [slipping(mode.world)]),
    ]


def advise(mode: Training) -> list[Line | str]:
    """What to press, at the moments when nothing else is being explained."""
    if mode.sliders.held:
        return []
    if mode.explained and mode.directed:
        return [[key("space"), muted(" pauses, and shows the sum.")]]
    if mode.explained and not mode.run.furthest.episodes and not mode.run.settings.softmax:
        return [[muted("ε is the chance to explore, α the learning rate, and γ the discount.")]]
    if mode.explained or mode.finding or mode.busy:
        return []
    if mode.just_finished:
        watch = key("2" if mode.what_if else "enter")
        return [] if mode.unsteered else [["Press ", watch, " to watch it play."]]
    if mode.run.steps:
        steer = " Steer with the arrows, or let it choose." if mode.world.kind.moves else ""
        return [f"A new episode starts here.{steer}"]
    return [
        ["Press ", key("space"), " to watch it learn, or ", key("n"), " for one step, explained."]
    ]


def cause_of(finding: Finding) -> Line:
    sign = badge("bad", " ! ") if finding.alarm else badge("good", " ✓ ")
    return [sign, strong(f" {finding.cause}.")]


def _warning(finding: Finding) -> list[Line | str]:
    keys: list[Span | str] = [key("k"), muted(" says more.")]
    if finding.options:
        keys = [f"{finding.fix.partition(' (')[0].rstrip('.')}: ", key("x"), " tries that. ", *keys]
    return [cause_of(finding), keys, finding.evidence]


def _progress(mode: Training, says: str) -> list[Line | str]:
    run, speed = mode.run, mode.steps_per_second
    rate = f" at {roughly(speed)} steps a second" if speed else ""
    won = f"{counted(run.wins, 'win')} in {counted(run.episodes, 'episode')}"
    return [
        [tint("good", says, bold=True) if says else strong(f"Learning{rate}.")],
        f"{won} so far.",
    ]


def _scores(mode: Training) -> Line:
    if mode.curves.error is not None:
        return off_by(mode.curves.error)
    world, gamma = mode.world, mode.run.settings.gamma
    score, optimal, gets = mode.curves.score, mode.curves.optimal, measure_verb(world.kind.measure)
    best = headline(world.kind.measure, optimal.headline(world)) if optimal else "…"
    beaten = score and optimal and score.headline(world) > optimal.headline(world) + 0.005
    rival = (
        f"Optimal at γ {gamma:g}"
        if beaten or (gamma < USUAL_GAMMA and best != "100%")
        else "Optimal play"
    )
    own = tint("good", mode.greedy_score, bold=True)
    if score and score.headline(world) == -math.inf:
        return [f"Its best moves can still go round for ever. {rival} {gets} {best}."]
    return [f"Always taking its best move, it {gets} ", own, f". {rival} {gets} {best}."]


def _summary(mode: Training) -> list[Line | str]:
    trained = strong(f"Trained for {counted(mode.run.episodes, 'episode')}.")
    shown = mode.world.has_choices and mode.route and mode.board.overlay in (USUAL, "policy")
    signs = "arrows" if mode.world.kind.moves else "letters"
    route = f" The dark {signs} mark its likeliest way to win." if shown else ""
    lines: list[Line | str] = [[trained, route], _scores(mode)]
    if shown and _counts_on_slips(mode):
        lines[0] = [trained, " Its likeliest win crosses the dark arrows."]
        lines.append(
            "The arrows form no path: moves slip sideways, so it aims where slips are safe."
        )
    elif shown and mode.world.kind.other_parts:
        lines.append("That is the mean reward of a whole trip. The board shows part of one trip.")
    elif shown:
        ties = " Two arrows are equally good moves." if mode.world.kind.moves else ""
        lines.append(f"The warmer a cell, the more it is worth.{ties}")
    return [*lines[:2], steered] if (steered := _steering(mode)) else lines


def _counts_on_slips(mode: Training) -> bool:
    """Whether a move of its route aims at a wall, and is as good as any there."""
    truth, policy = mode.best_play, mode.values.policy
    return (
        truth is not None
        and mode.world.rules.slippery
        and any(
            mode.world.moves(state, policy[state])[0].next_state == state
            and truth.best_actions[state, policy[state]]
            for state in mode.route[:-1]
        )
    )


def _steering(mode: Training) -> Line:
    if not (mode.unsteered and mode.curves.score):
        return []
    measure = mode.world.kind.measure
    alone = headline(measure, mode.unsteered.headline(mode.world))
    text = f"Steered, it {measure_verb(measure)} {mode.greedy_score}; left alone, {alone}."
    if alone == mode.greedy_score:
        text = "Your steering made no lasting difference: left alone, it ends up scoring the same."
    return [tint("updated", text)]
