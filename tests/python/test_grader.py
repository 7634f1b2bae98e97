import layoutenv
import pytest
from layoutenv import grader
from layoutenv.grader import TaskGrade, grade_episode

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
V1 = {"rules": "standard-v1"}


def grades_of_greedy(env, **options):
    """Plays eight edits or fewer, and checks the grader against the server after each."""
    env.reset(**options)
    for _ in range(8):
        quality = env.lookahead()
        done = env.step(quality.index(max(quality))).done
        grade = env.grade()
        qualities = grade.initial_quality, grade.final_quality
        expected = TaskGrade(grade.task, grade.score, grade.success, grade.q_delta)
        assert grade_episode(grade.task, *qualities, rules=grade.rules) == expected
        yield grade
        if done:
            break


@pytest.mark.parametrize("rules", ["classic", "standard-v1"])
@pytest.mark.parametrize("task", ["easy", "medium", "hard"])
def test_it_agrees_with_the_server_under_older_rules(env, task, rules):
    assert list(grades_of_greedy(env, task=task, seed=2, rules=rules))
    threshold = env.info().tasks[task]["threshold"]
    assert grade_episode(task, 0, threshold, rules=rules).success
    assert not grade_episode(task, 0, threshold - 1e-9, rules=rules).success


def test_it_agrees_with_the_server_by_default(env):
    grades = [grade for seed in range(20) for grade in grades_of_greedy(env, seed=seed)]
    assert any(grade.success for grade in grades)
    assert any(grade.q_delta > 1 and not grade.success for grade in grades)
    for grade in grades:
        assert (
            grade_episode("easy", grade.initial_quality, grade.final_quality).score == grade.score
        )


def test_only_a_q_of_12_succeeds():
    assert grade_episode("easy", 10, 11) == TaskGrade("easy", 0.5, False, 1)
    assert grade_episode("hard", 10, 12 - 1e-8).success is False
    assert grade_episode("custom", 12, 12) == TaskGrade("custom", 0.95, True, 0)
    assert grade_episode("custom", 12, 11) == TaskGrade("custom", 0.05, False, -1)
    with pytest.raises(ValueError, match="other weights"):
        grade_episode("easy", 11, 13)
    with pytest.raises(ValueError, match="standrad"):
        grade_episode("easy", 11, 12, rules="standrad")


def test_a_gain_alone_does_not_grade_the_default_rules():
    with pytest.warns(UserWarning, match="rules="):
        assert grader.success_from_q_delta("easy", 1, 0.1)
    with pytest.warns(UserWarning, match="rules="):
        assert grader.score_from_q_delta(1) == 0.75
    with pytest.raises(ValueError, match="grade_episode"):
        grader.success_from_q_delta("easy", 1, 0.1, rules="standard")
    with pytest.raises(ValueError, match="grade_episode"):
        grader.score_from_q_delta(1, rules="standard-v2")


def test_it_has_what_the_originals_script_uses(env):
    assert (layoutenv.grade_episode, layoutenv.TaskGrade) == (grade_episode, TaskGrade)
    thresholds = {name: env.info().tasks[name]["threshold"] for name in ("easy", "medium", "hard")}
    assert thresholds == grader.TASK_SUCCESS_Q_DELTA
    scores = [grader.score_from_q_delta(gain, **V1) for gain in (-9, 0, 1, 9)]
    assert scores == [0.05, 0.5, 0.75, 0.95]
    assert not grader.success_from_q_delta("hard", 0.3, default_threshold=0.1, **V1)
    assert grader.success_from_q_delta("mine", 0.3, default_threshold=0.3, **V1)
    assert grade_episode("easy", 0, 0.25, success_q_delta=0.5, **V1).success
    assert grade_episode("mine", 0, 0.25, 0.5, **V1) == TaskGrade("mine", 0.5625, False, 0.25)
    assert [grade_episode("custom", 0, q, **V1).success for q in (0.099, 0.1)] == [False, True]


def test_its_limits():
    assert [grade_episode("easy", 0, final, **V1).score for final in (-9, 9)] == [0.05, 0.95]
    assert [grade_episode("easy", 0, final).score for final in (-9, 11.9)] == [0.05, 0.95]
    with pytest.raises(ValueError, match="finite"):
        grade_episode("easy", 0, float("nan"))
