"""What steering changed. A steered run often rejoins the path that it would have taken."""

from lakegame.app.workspace import RunWorkspace
from lakegame.exact.scoring import Score, score_policy
from lakegame.training.history import STEER
from lakegame.training.run import Run

MOST_STEPS = 30_000_000


def score_unsteered(workspace: RunWorkspace) -> Score | None:
    """That of the same run, left alone. None if it was not steered, or until it is known."""
    run = workspace.run
    if run.steps > MOST_STEPS or all(done.what != STEER for done in run.interventions):
        return None
    key = ("unsteered", run.first_settings, run.interventions, run.steps)
    return workspace.exact.ask_about(key, run.fork, _train_alone)


def _train_alone(run: Run) -> Score | None:
    twin = Run(run.world, run.first_table, **run.first_settings.as_options())
    twin.keep_no_checkpoints()
    for done in run.interventions:
        if done.what != STEER:
            twin.advance(done.step - twin.steps, run.episodes - twin.episodes)
            twin.change(done.what, done.value)
    twin.advance(MOST_STEPS, run.episodes - twin.episodes)
    if twin.episodes < run.episodes:
        return None
    return score_policy(run.world, twin.q.argmax(axis=1))
