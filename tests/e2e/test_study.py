import json


def figures(sections, subject, ruleset):
    """The figures of each section about the subject, by name."""
    return [
        {row["figure"]: row["rulesets"][ruleset]["mean"] for row in section["figures"]}
        for section in sections
        if subject in section["subject"]
    ]


def test_prints_both_rulesets_and_draws_the_searches(layoutenv, tmp_path):
    table = layoutenv("study", "--episodes", 2, "--sheet", "found.png").stdout
    for words in ("classic-v1", "standard-v1", "an exploit beats the design", "hard, searched"):
        assert words in table
    assert (tmp_path / "found.png").read_bytes().startswith(b"\x89PNG")


def test_refuses_what_it_cannot_use(layoutenv, tmp_path):
    one = {"canvas_size": [1, 1], "elements": [{"type": "a", "bbox": [0, 0, 1, 1]}]}
    (tmp_path / "one.json").write_text(json.dumps(one))
    assert "no second layout" in layoutenv("study", "--half", "one.json", status=1).stderr
    assert "missing.json" in layoutenv("study", "missing.json", status=1).stderr
    assert ".png or .jpg" in layoutenv("study", "--sheet", "one.json", status=2).stderr


def test_standard_meets_its_targets_on_real_layouts(layoutenv, real_data):
    others = ("print-pages/pages.jsonl", "publaynet/coco.json", "posters/task_samples.json")
    done = layoutenv(
        "study",
        *(real_data / name for name in others),
        *("--half", real_data / "screens/screens.jsonl"),
        *("--rules", "standard", "--episodes", 60, "--json"),
    )
    sections = json.loads(done.stdout)
    light, heavy = figures(sections, "screens.jsonl", "standard-v1")
    assert heavy["greedy: change in distance"] <= -0.2
    for screens in (light, heavy):
        assert screens["design beats its start"] >= 0.98
        assert screens["an exploit beats the design"] <= 0.02
    for name in others:
        for source in figures(sections, name, "standard-v1"):
            assert source["design beats its start"] >= 0.9
            assert abs(source["greedy: median change in area"]) <= 0.1
            assert "posters" in name or source["greedy: change in distance"] <= 0
