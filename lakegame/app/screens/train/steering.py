"""Whether steering left a mark. A steered run often rejoins the path that it would have taken."""

from lakegame.app.workspace import Workspace
from lakegame.exact.scoring import score_policy
from lakegame.training.history import STEER
from lakegame.training.run import Run

MOST_STEPS = 30_000_000
SAME = 0.002


def steering_was_in_vain(workspace: Workspace) -> bool:
    """False until it is known."""
    run = workspace.run
    if run.steps > MOST_STEPS or all(done.what != STEER for done in run.interventions):
        return False
    key = ("unsteered", run.first_settings, run.interventions, run.steps)
    return bool(workspace.exact.ask_about(key, run.fork, _scores_the_same_unsteered))


def _scores_the_same_unsteered(run: Run) -> bool:
    twin = Run(run.world, run.first_table, **run.first_settings.as_options())
    twin.keep_no_checkpoints()
    for done in run.interventions:
        if done.what != STEER:
            twin.advance(done.step - twin.steps)
            twin.change(done.what, done.value)
    twin.advance(MOST_STEPS, max(run.episodes - twin.episodes, 0))
    steered, alone = (
        score_policy(run.world, each.q.argmax(axis=1), run.world.horizon).mean_return
        for each in (run, twin)
    )
    return abs(steered - alone) <= SAME * abs(alone)
