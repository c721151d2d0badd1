"""All that can be said of one recorded run."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from lakegame.analysis.check import episode_bugs, inference, update_bugs
from lakegame.analysis.check.choices import ActionsTaken
from lakegame.analysis.check.exploring_bugs import exploring_bugs
from lakegame.analysis.check.greedy_bugs import greedy_bugs, not_greedy
from lakegame.analysis.check.inference import Rule
from lakegame.analysis.check.recording import Recording
from lakegame.analysis.check.source import Bug, Source
from lakegame.analysis.check.updates import first_learning, is_own, sample

NEARLY_ALL = 0.98
PLENTY = 500
CHANGES_LOOKED_AT = 20_000


@dataclass(frozen=True)
class Verdict:
    recording: Recording
    source: Source
    rule: Rule | None
    lag: int
    """How many steps late its updates come."""
    bugs: list[Bug]
    """In the order in which they first showed."""
    notes: list[str]
    explored: tuple[float, float] | None
    exploring: str

    @property
    def alpha(self) -> float | None:
        return self.rule.fit.alpha if self.rule else None

    @property
    def gamma(self) -> float | None:
        return self.rule.fit.gamma if self.rule else None


@dataclass
class _OfUpdates:
    rule: Rule | None = None
    lag: int = 0
    bugs: list[Bug] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, bug: Bug | None) -> None:
        if bug:
            self.bugs.append(bug)


def judge(recording: Recording, texts: Mapping[str, str]) -> Verdict:
    source = Source(recording, texts)
    with np.errstate(all="ignore"):
        found, seen = _judge_updates(recording, source), ActionsTaken(recording, source)
        steps_on = list(episode_bugs.stepping_on(seen))
        of_choices = [*steps_on, *exploring_bugs(seen), *greedy_bugs(seen)]
        if found.rule and not (of_choices or found.rule.masked or found.rule.mistake):
            of_choices += not_greedy(seen)
    # Stepping on after the end is enough to give an end its values.
    bugs = [bug for bug in found.bugs if not (steps_on and bug.kind == "future-kept")] + of_choices

    # On a lake, many steps change nothing even in training.
    if seen.test_steps > 0 and found.rule and not bugs and recording.world.rules.kind != "lake":
        found.notes.append(
            f"Its last {seen.test_steps:,} steps changed nothing, and are taken for test games."
        )
    distinct = {(bug.kind, bug.place): bug for bug in reversed(bugs)}
    return Verdict(
        recording=recording,
        source=source,
        rule=found.rule,
        lag=found.lag,
        bugs=sorted(distinct.values(), key=lambda bug: (bug.step, bug.place)),
        notes=found.notes,
        explored=seen.exploration.shares,
        exploring=seen.exploration.summary,
    )


def _judge_updates(recording: Recording, source: Source) -> _OfUpdates:
    # After any of these, the values tell nothing more.
    for look in (update_bugs.broken_table, episode_bugs.stale_start, update_bugs.wrong_cell):
        if bug := look(recording, source):
            return _OfUpdates(bugs=[bug])

    found = _OfUpdates()
    found.add(episode_bugs.unlearned_win(recording, source))
    found.add(update_bugs.alpha_gone(recording, source))
    changes = recording.learned[:CHANGES_LOOKED_AT]
    if not len(changes):
        found.notes.append("No value changed, so its rule cannot be seen.")
        return found

    own = is_own(recording, changes, lag=0)
    lag = 1 if own.mean() < NEARLY_ALL else 0
    at_ends = np.isin(changes["step"], [*recording.ends.tolist(), len(recording.steps) - 1])
    if lag and at_ends.all():
        found.rule = inference.infer_monte_carlo(recording, source.values_of("gamma"))
    elif (own | is_own(recording, changes, lag)).mean() >= NEARLY_ALL:
        _judge_one_step_rule(recording, source, lag, found)

    if found.rule is None:
        found.notes.append(_why_no_rule(recording, source))
    elif found.rule.masked:
        found.notes.append(inference.MASKED)
    if found.rule and found.rule.shaped:
        found.notes.append(inference.SHAPED)
    return found


def _judge_one_step_rule(recording: Recording, source: Source, lag: int, found: _OfUpdates) -> None:
    updates = sample(recording, lag)
    rule = inference.infer_rule(recording, updates, source)
    shown_by = updates[~(updates.terminated | updates.truncated)]
    is_certain = rule is not None and (rule.mistake is not None or len(shown_by) > PLENTY)
    if not (lag or found.bugs or is_certain):
        early = first_learning(recording)
        if wrong := inference.mistake_at_own_settings(recording, early, source):
            rule, shown_by = wrong, early[~early.truncated]
    if rule is None:
        return
    found.rule, found.lag = rule, lag
    if rule.mistake:
        found.add(update_bugs.wrong_sum(recording, source, rule, shown_by, rule.mistake))
    elif rule.fit.last_alpha is None and not rule.shaped:
        found.add(update_bugs.future_kept(recording, source, rule, updates))
        found.notes += update_bugs.notes_on_endings(recording, rule, updates)


def _why_no_rule(recording: Recording, source: Source) -> str:
    update = source.code(source.blame(int(recording.learned["step"][0]), ""))
    if len(recording.learned) < 10 * inference.FEWEST_UPDATES:
        return f"Too few values changed to tell its rule: {update}"
    return f"Its rule is unknown, so it was not judged: {update}"
