import json


def test_prints_each_task_and_draws_the_farthest_successes(layoutenv, tmp_path):
    table = layoutenv("study", "--episodes", 2, "--sheet", "found.png").stdout
    for words in ("builtin-v2, hard", "builtin-v2, compose", "solver succeeds"):
        assert words in table
    assert (tmp_path / "found.png").read_bytes().startswith(b"\x89PNG")


def test_refuses_what_it_cannot_use(layoutenv, tmp_path):
    one = {"canvas_size": [1, 1], "elements": [{"type": "a", "bbox": [0, 0, 1, 1]}]}
    (tmp_path / "one.json").write_text(json.dumps(one))
    assert "no layout to study" in layoutenv("study", "--half", "one.json", status=1).stderr
    assert "missing.json" in layoutenv("study", "missing.json", status=1).stderr
    assert ".png or .jpg" in layoutenv("study", "--sheet", "one.json", status=2).stderr


def test_standard_meets_its_targets_on_real_layouts(layoutenv, real_data):
    others = ("print-pages/pages.jsonl", "publaynet/coco.json", "posters/task_samples.json")
    done = layoutenv(
        "study",
        *(real_data / name for name in others),
        *("--half", real_data / "screens/screens.jsonl", "--episodes", 20, "--json"),
    )
    sections = [one for one in json.loads(done.stdout) if one["source"] != "builtin-v2"]

    def share(name):
        figures = [f for one in sections for f in one["figures"] if f["name"] == name]
        cases = sum(figure["cases"] for figure in figures)
        assert cases > 100
        return sum(figure["cases"] * figure["share"]["mean"] for figure in figures) / cases

    assert share("the design succeeds") == 1
    assert share("anything scores above the design") == 0
    assert share("solver succeeds") >= 0.9
    assert share("an agent's success has a visible fault") <= 0.01
    assert share("the farthest success has a visible fault") <= 0.01
