"""Train's curves: the exact greedy score, and apart from it what training earned."""

from lakegame.game.desk import Desk
from lakegame.numerals import headline, measure_noun
from lakegame.render.canvas import Canvas
from lakegame.render.chart import AXIS, Marks, draw_ghost, paint_chart
from lakegame.render.text import Span, muted, strong, tint, with_note
from lakegame.training import series
from lakegame.training.curve import Curve


def greedy_score(desk: Desk) -> str:
    score = desk.truth.score(desk.run.q.argmax(axis=1))
    return headline(desk.world.kind.measure, score.headline(desk.world)) if score else "…"


def paint_curves(canvas: Canvas, desk: Desk, ghost: tuple[Desk, Curve] | None) -> None:
    """A ghost comes with the desk whose world it was learned in."""
    run, truth, world, width = desk.run, desk.truth, desk.world, canvas.width
    measure = world.kind.measure
    measured = measure_noun(measure)
    random, optimal = truth.random(), truth.optimal(run.settings.gamma)
    both = canvas.height >= 12
    height = (canvas.height - 3) * 3 // 5 if both else max(canvas.height - 2, 3)
    second = height + 1 + both

    horizon = "" if world.max_steps else f" in {world.horizon} steps"
    title = [strong(f"Greedy {measured} "), tint("good", greedy_score(desk), bold=True)]
    notes = (f"{horizon} · exact", horizon, horizon.replace(" in ", "/"))
    room = width - 9 * bool(ghost)
    canvas.write(0, 0, with_note(room, title, *notes))
    if ghost:
        canvas.right(0, [tint("player", "─ before")])
    lately = series.lately(run)
    earned = Span("–" if lately is None else headline(measure, lately))
    heading = (strong if both else muted)(f"Training {measured} ")
    canvas.write(0, second, with_note(width, [heading, earned], " lately, exploring", " lately"))
    if not (random and optimal):
        canvas.write(AXIS, 1 + height // 2, [muted("working it out…")])
        return

    scores, before = series.greedy_scores(run, width - AXIS, truth.score), []
    if ghost:
        owner, old = ghost
        before = series.ghost_scores(run, old, width - AXIS, owner.truth.score)
    marks = Marks(measure, random.headline(world), optimal.headline(world)).including(
        scores, before
    )
    chart = paint_chart(scores, marks, width, height)
    draw_ghost(chart, before, marks)
    canvas.paste(0, 1, chart)
    if both:
        results = series.training_results(run, width - AXIS)
        chart = paint_chart(results, marks, width, canvas.height - second - 1, "dim")
        canvas.paste(0, second + 1, chart)
