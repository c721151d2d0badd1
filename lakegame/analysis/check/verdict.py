"""All that can be said of one recorded run."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from lakegame.analysis.check import inference, update_bugs
from lakegame.analysis.check.choice_bugs import Choices
from lakegame.analysis.check.inference import Rule
from lakegame.analysis.check.recording import Recording
from lakegame.analysis.check.source import Bug, Source
from lakegame.analysis.check.updates import first_learning, is_own, sample

NEARLY_ALL = 0.98
PLENTY = 500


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


def judge(recording: Recording, texts: Mapping[str, str]) -> Verdict:
    source = Source(recording, texts)
    with np.errstate(all="ignore"):
        rule, lag, found = _judge_updates(recording, source)
        choices = Choices(recording, source)
        chosen = list(choices.bugs())
        if rule and not (chosen or rule.masked or rule.mistake):
            chosen += choices.not_greedy()
    if any(bug.kind == "steps-on" for bug in chosen):  # That alone gives an end its values.
        found = [each for each in found if not isinstance(each, Bug) or each.kind != "future-kept"]
    found += chosen
    faultless = not any(isinstance(each, Bug) for each in found)
    if choices.test_steps > 0 and rule and faultless and recording.world.rules.kind != "lake":
        found.append(
            f"Its last {choices.test_steps:,} steps changed nothing, and are taken for test games."
        )
    bugs = {(each.kind, each.place): each for each in reversed(found) if isinstance(each, Bug)}
    notes = [each for each in found if isinstance(each, str)]
    exploration = choices.exploration
    ordered = sorted(bugs.values(), key=lambda bug: (bug.step, bug.place))
    return Verdict(
        recording, source, rule, lag, ordered, notes, exploration.shares, exploration.summary
    )


def _judge_updates(
    recording: Recording, source: Source
) -> tuple[Rule | None, int, list[Bug | str]]:
    changes = recording.learned[:20_000]
    if broken := update_bugs.broken_table(recording, source):
        return None, 0, [broken]
    if stray := update_bugs.stale_start(recording, source) or update_bugs.wrong_cell(
        recording, source
    ):
        return None, 0, [stray]
    found: list[Bug | str] = []
    for look in (update_bugs.unlearned_win, update_bugs.alpha_gone):
        found += filter(None, [look(recording, source)])
    if not len(changes):
        return None, 0, [*found, "No value changed, so nothing can be told of its rule."]

    gammas, own = source.values_of("gamma"), is_own(recording, changes, 0)
    at_ends = np.isin(changes["step"], [*recording.ends.tolist(), len(recording.steps) - 1])
    lag = int(own.mean() < NEARLY_ALL)
    rule = None
    if at_ends.all() and lag:
        rule, lag = inference.infer_monte_carlo(recording, gammas), 0
    elif (own | is_own(recording, changes, lag)).mean() >= NEARLY_ALL:
        updates = sample(recording, lag)
        rule = inference.infer_rule(recording, updates, source)
        shown_by = updates[~(updates.terminated | updates.truncated)]
        if not (lag or found or (rule and (rule.mistake or len(shown_by) > PLENTY))):
            early = first_learning(recording)
            if wrong := inference.mistake_at_own_settings(recording, early, source):
                rule, shown_by = wrong, early[~early.truncated]
        if rule and rule.mistake:
            found += filter(
                None, [update_bugs.wrong_sum(recording, source, rule, shown_by, rule.mistake)]
            )
        elif rule:
            found += update_bugs.judge_endings(recording, source, rule, updates)
    if rule is None:
        write = source.code(source.blame(int(changes["step"][0]), ""))
        few = len(changes) < 10 * inference.FEWEST_UPDATES
        why = (
            "Too few values changed to tell its rule"
            if few
            else "Its rule is unknown, so it was not judged"
        )
        return None, 0, [*found, f"{why}: {write}"]
    if rule.masked:
        found.append(inference.MASKED)
    if rule.shaped:
        found.append(inference.SHAPED)
    return rule, lag, found
