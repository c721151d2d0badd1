"""All that can be said of one recorded run. docs/how-check-reasons.md follows this file."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice

import numpy as np

from lakegame.analysis.check.judging import episode_bugs, inference, update_bugs
from lakegame.analysis.check.judging.choice_bugs import choice_bugs
from lakegame.analysis.check.judging.inference import Rule
from lakegame.analysis.check.judging.mistakes import right
from lakegame.analysis.check.judging.source_code import Bug, SourceCode
from lakegame.analysis.check.judging.training_steps import TrainingSteps
from lakegame.analysis.check.judging.updates import Updates, first_learning, is_own, sample
from lakegame.analysis.check.recording import Recording
from lakegame.base.numerals import plain
from lakegame.exact.scoring import Score, score_policy
from lakegame.worlds.model import Floats

NO_UPDATES = (
    "Its table did not change while it played. A table that is loaded, or is filled in with no "
    "call of step, can only be scored."
)
NEARLY_ALL = 0.98
PLENTY = 500
CHANGES_LOOKED_AT = 20_000


class JudgedRun:
    def __init__(
        self, recording: Recording, texts: Mapping[str, str], required: str | None = None
    ) -> None:
        """Where two rules fit, the `required` one is taken."""
        filled = tuple(table for table in recording.tables if np.ptp(table.first))
        if filled and not SourceCode(recording, texts).training_loops:
            recording = replace(recording, tables=filled)  # A blank one is not what it plays by.
        self.recording, self.source = recording, SourceCode(recording, texts)
        self.training, self._required = TrainingSteps(recording, self.source), required
        self.rule: Rule | None = None
        self.why_no_rule = ""
        self.lag = 0
        """How many steps late its updates come."""
        self.bugs: list[Bug] = []
        self.notes: list[str] = []
        with np.errstate(all="ignore"):
            self._judge()
        self.bugs.sort(key=lambda bug: (bug.step, bug.place))

    @property
    def alpha(self) -> float | None:
        return self.rule.rates.alpha if self.rule else None

    @property
    def gamma(self) -> float | None:
        return self.rule.rates.gamma if self.rule else None

    @cached_property
    def q(self) -> Floats:
        """Its table at the end."""
        return self.recording.q_after(len(self.recording.steps))

    @cached_property
    def played_q(self) -> Floats:
        """The same, with −inf for the moves that its mask bars."""
        if self.training.plays_with_mask:
            return np.where(self.recording.goes_somewhere, self.q, -np.inf)
        return self.q

    @cached_property
    def score(self) -> Score | None:
        world = self.recording.world
        return score_policy(world, self.played_q.argmax(axis=1)) if world else None

    def _judge(self) -> None:
        recording, source, training = self.recording, self.source, self.training
        if not len(training.steps):
            self.why_no_rule = NO_UPDATES
            return
        self.bugs += [*episode_bugs.stepping_on(training), *episode_bugs.same_seed(training)]
        broken = chain(
            update_bugs.broken_table(recording, source),
            episode_bugs.stale_start(recording, source),
            episode_bugs.update_outside_loop(recording, source),
            update_bugs.wrong_cell(recording, source),
        )
        if bug := next(broken, None):  # After any of these, the values tell nothing more.
            self.bugs.append(bug)
            return
        self.bugs += islice(episode_bugs.unlearned_win(recording, source), 1)
        self.bugs += update_bugs.alpha_gone(training)
        if len(recording.learned):
            self._judge_updates()
        else:
            self.why_no_rule = "No value ever changed, so its updates could not be judged."
        knows_rule = self.rule is not None and not self.rule.mistake
        self.bugs += islice(choice_bugs(training, knows_rule), 1)
        self._note_variations()

    def _judge_updates(self) -> None:
        """Which cells change, and when, tells the family of its rule."""
        recording, source = self.recording, self.source
        changes = recording.learned[:CHANGES_LOOKED_AT]
        changes = changes[~np.isin(changes["step"], episode_bugs.after_the_end(self.training))]
        own, late = is_own(recording, changes, 0), is_own(recording, changes, 1)
        at_ends = np.isin(changes["step"], [*recording.ends.tolist(), len(recording.steps) - 1])
        one_a_step = len(np.unique(changes["step"])) >= NEARLY_ALL * len(changes)
        if own.mean() >= NEARLY_ALL or (one_a_step and own.mean() > 0.9):
            self._judge_one_step_rule(lag=0)
        elif at_ends.all():
            self.rule = inference.infer_monte_carlo(recording, source.values_of("gamma"))
        elif (own | late).mean() >= NEARLY_ALL:
            self._judge_one_step_rule(lag=1)
        if not self.rule and not one_a_step and not at_ends.all():
            self.rule = inference.infer_many_updates(recording, source)
        if not self.rule:
            update = " ".join(
                source.quote(source.update_line(int(recording.learned["step"][0]))).split()
            )
            few = len(recording.learned) < 10 * inference.FEWEST_UPDATES
            why = (
                "Too few values changed to tell its rule"
                if few
                else "Its rule is none that check knows"
            )
            self.why_no_rule = f"{why}: {update}"

    def _judge_one_step_rule(self, lag: int) -> None:
        recording, source = self.recording, self.source
        updates = sample(recording, lag)
        rule = inference.infer_rule(recording, updates, source, self._required)
        shown_by = updates.going_on
        is_certain = rule is not None and (rule.mistake is not None or len(shown_by) > PLENTY)
        if not (lag or self.bugs or is_certain):
            early = first_learning(recording)
            named = inference.rule_at_own_settings(recording, early, source)
            shows_gamma = (early.going_on.new != early.going_on.old).any()
            if named and (named.mistake or (rule.rates.gamma is None if rule else shows_gamma)):
                rule, shown_by = named, early[~early.truncated]
        rule = rule or (None if lag else inference.rule_with_own_rewards(recording, source))
        if rule is None:
            self._note_difference(shown_by)
            return
        self.rule, self.lag = rule, lag
        if rule.mistake:
            self.bugs += update_bugs.wrong_sum(recording, source, rule, shown_by, rule.mistake)
        elif rule.is_one_step:
            self.bugs += update_bugs.unmasked_maximum(self.training, rule, shown_by)
            if self.bugs:  # Stepping on after the end, for one, gives the last states values.
                return
            if rule.rates.last_alpha is None:
                self.bugs, self.notes = update_bugs.endings(recording, source, rule, updates)
            else:
                self.bugs = update_bugs.endings_as_alpha_falls(recording, source, rule, updates)

    def _note_difference(self, u: Updates) -> None:
        """With no rule to accuse it by, its author may still see what is meant here."""
        if not (rule := inference.at_own_settings(self.source)):
            return
        alpha, gamma = rule.rates.alpha, rule.rates.gamma or 0
        usual = right(u, u.best, alpha, gamma)
        for at in np.flatnonzero(~u.matches(usual))[:1]:
            self.notes.append(
                f"{update_bugs.step_in_words(self.recording, int(u.step[at]))} Q-learning with α "
                f"{alpha:g} and γ {gamma:g} would take its value from {plain(u.old[at], 6)} to "
                f"{plain(usual[at], 6)}. It became {plain(u.new[at], 6)}."
            )

    def _note_variations(self) -> None:
        rule, notes = self.rule, self.notes
        if self.training.plays_with_mask:
            notes.append("It never takes a move that goes nowhere, so it is scored with that mask.")
        if rule and rule.shaped:
            notes.append("It learns from rewards of its own. The score uses the environment's.")
        if rule and rule.redraws:
            notes.append(
                "The next action in its update is not always the one that it then takes. "
                "Textbook SARSA chooses it once, for both."
            )
        if rule and rule.algorithm in ("sarsa-lambda", "q-lambda", "dyna-q"):
            notes.append("Only the update of each step's own move was judged, not the others.")


def judge(recording: Recording, texts: Mapping[str, str], required: str | None) -> list[JudgedRun]:
    """One for each run in it: a later loop may train another table, or by another rule."""
    whole, parts = JudgedRun(recording, texts, required), recording.parts()
    if len(parts) == 1:
        return [whole]
    apart = [JudgedRun(part, texts, required) for part in parts]
    tables, rules = {part.used for part in parts}, {run.rule.title for run in apart if run.rule}
    return apart if whole.rule is None or len(tables) > 1 or len(rules) > 1 else [whole]
