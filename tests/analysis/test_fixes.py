import shlex
from pathlib import Path

import numpy as np
from pytest import approx

from lakegame import make_world, train
from lakegame.analysis.doctor.checkup import Checkup, Finding
from lakegame.analysis.doctor.diagnose import diagnose
from lakegame.analysis.doctor.fixes import with_tested_fix
from lakegame.analysis.doctor.subject import Subject


def test_a_fix_comes_in_words_and_as_options_that_do_what_it_says(command):
    np.save("q.npy", train("lake", alpha=0.9).q)
    fix = command("doctor q.npy --world lake --alpha 0.9 --json").json["findings"][0]["fix"]
    assert "start α at 0.5 and multiply it by 0.9994885 after each episode" in fix
    assert approx(0.003, rel=1e-3) == 0.5 * 0.9994885**10_000
    assert "Tried on 3 seeds, this wins 74%" in fix
    options = shlex.split(fix.partition("As options: ")[2])
    assert command("run lake --json", *options).json["score"]["win_rate"] == approx(0.74, abs=0.01)


def test_advice_that_does_not_help_is_not_given():
    checkup = Checkup(Subject.of_run(train("lake", alpha=0.9)))
    fixed = with_tested_fix(checkup, Finding("alpha", "", "", "Stop learning", {"alpha": 0}))
    assert fixed.fix.startswith("Use settings that suit this world: start α at 0.5")
    assert fixed.remedy["alpha"] == (0.5, 0.003)


def test_a_run_that_has_the_defaults_already_still_gets_something_to_do():
    run = train("lake")
    unlucky = Subject.of_run(run)
    unlucky.q[:] = np.eye(4)[3]
    finding = next(diagnose(unlucky))
    assert (finding.kind, finding.remedy) == ("loop", {"episodes": 40_000})
    assert finding.fix.startswith("Train for longer: train for 40,000 episodes")


def test_where_nothing_helps_it_says_so():
    checkup = Checkup(Subject.of_run(train("lake", slippery=False)))
    fixed = with_tested_fix(checkup, Finding("alpha", "", "", "Let α fall", {"alpha": 0.2}))
    assert (fixed.remedy, "did no better" in fixed.fix) == (None, True)


def test_a_long_corridor_cannot_be_won_on_slippery_ice():
    Path("corridor.txt").write_text("\n".join(["H" * 26, "S" + "F" * 24 + "G", "H" * 26]))
    [finding] = diagnose(Subject(make_world("corridor.txt"), np.zeros((78, 4))))
    assert finding.cause == "No play can win this lake on slippery ice"
    # Heading for a hole slips forwards or back, and never does better than a third a step.
    chance = float(finding.evidence.split("chance of ")[1].split()[0].rstrip(".,"))
    assert 3.0**-25 <= chance < 1e-9
