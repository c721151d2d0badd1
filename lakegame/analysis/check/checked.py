"""The result of checking a script or a cell that has ended."""

from lakegame.analysis.check.observed import Observed
from lakegame.analysis.check.source import Bug
from lakegame.analysis.check.verdict import judge
from lakegame.analysis.doctor import origin_findings
from lakegame.analysis.doctor.diagnose import diagnose
from lakegame.analysis.doctor.subject import Subject
from lakegame.exact.scoring import score_policy

OTHER_RULES = {*origin_findings.KINDS.values(), "no-fit"}


class Checked:
    """The bugs are those of all its runs. The rest is of the last one that learned."""

    def __init__(self, observed: Observed) -> None:
        self.observed = observed
        runs = [run for run in observed.runs if run.steps]
        learning = [run for run in runs if run.changes] or [max(runs, key=lambda run: run.steps)]
        bugs: dict[object, Bug] = {}
        for run in learning:
            self.verdict = judge(run.so_far(), observed.texts)
            bugs = {(bug.kind, bug.place): bug for bug in self.verdict.bugs} | bugs
        self.bugs = list(bugs.values())
        self.notes = [*observed.notes, *self.verdict.notes]
        if len(learning) > 1:
            self.notes.append(
                f"It made {len(learning)} runs. All were checked, and the figures are for the last."
            )

        recording, rule = self.verdict.recording, self.verdict.rule
        self.world, self.q = recording.world, recording.q_after(len(recording.steps))
        self.score = score_policy(self.world, self.q.argmax(axis=1))
        # With other rewards or a wrong sum, its values are no guide to Q* at its γ.
        gamma = None if rule and (rule.shaped or rule.mistake) else self.verdict.gamma
        known: dict[str, object] = {"gamma": gamma}
        if (epsilon := self.verdict.epsilon_if_ties_go_first) is not None:
            known |= {"ties": "first", "epsilon": epsilon}
        subject = Subject(self.world, self.q).knowing(known)
        failed_at_once = observed.failure and not len(recording.learned)  # No setting is to blame.
        self.findings = [] if failed_at_once else list(diagnose(subject))
        if self.bugs:  # Its world was seen, so values that fit another are the bugs' doing.
            self.findings = [each for each in self.findings if each.kind not in OTHER_RULES]
