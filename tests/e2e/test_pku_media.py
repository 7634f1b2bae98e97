"""PKU PosterLayout's pictures and its two saliency maps, in the folders that it ships."""

import json
import shutil

import numpy as np
import pytest
from layout_files import read_lines
from PIL import Image

BOX = [100, 150, 300, 450]
# For each row: its part, the folder of its background, its files' stem, and its maps' levels.
POSTERS = {
    "train/0.png": ("train", "inpainted_poster", "0_mask", (200, 100)),
    "0.png": ("test", "image_canvas", "0", (40, 80)),
}


@pytest.fixture(params=POSTERS)
def row(request, tmp_path):
    """Writes the dataset, with a table of this one row. Each map marks one half of the box."""
    for part, pictures, stem, levels in POSTERS.values():
        planes = np.zeros((3, 750, 513), np.uint8)
        planes[0] = levels[0]
        planes[1, 150:300], planes[2, 300:450] = levels
        names = [f"{pictures}/{stem}", f"saliencymaps_basnet/{stem}"]
        for name, plane in zip([*names, f"saliencymaps_pfpn/{stem}_pred"], planes, strict=True):
            path = tmp_path / f"Dataset/{part}/{name}.png"
            path.parent.mkdir(parents=True, exist_ok=True)
            Image.fromarray(plane).save(path)
    table = f'poster_path,total_elem,cls_elem,box_elem\n{request.param},1,1,"{BOX}"\n'
    for path in ["Dataset/posters.csv", "elsewhere/posters.csv"]:
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(table)
    return POSTERS[request.param]


def measured(layoutenv, *arguments):
    done = layoutenv("measure", *arguments, "--mode", "vlm", "--metrics", "all", "--json")
    [layout] = json.loads(done.stdout)["layouts"]
    assert (layout["saliency"], done.stderr) == ("given", "")
    return layout


def test_both_maps_count_however_their_folders_are_given(layoutenv, row, tmp_path):
    part, pictures, _, levels = row
    folder = f"Dataset/{part}"
    for inner in (tmp_path / folder).iterdir():
        if inner.name != pictures:
            shutil.copytree(inner, tmp_path / "maps", dirs_exist_ok=True)
    given = ["elsewhere/posters.csv", f"--images={folder}/{pictures}"]
    for arguments in [
        ["Dataset/posters.csv"],
        ["elsewhere/posters.csv", "--images=Dataset"],
        [*given, f"--saliency={folder}"],
        [*given, "--saliency=maps"],
        [*given, *(f"--saliency={folder}/saliencymaps_{name}" for name in ["basnet", "pfpn"])],
    ]:
        published = measured(layoutenv, *arguments)["published"]
        assert published["occlusion_pku"] == pytest.approx(np.mean(levels) / 255), arguments
    alone = measured(layoutenv, *given, f"--saliency={folder}/saliencymaps_basnet")
    assert alone["published"]["occlusion_pku"] == pytest.approx(levels[0] / 2 / 255)


def test_an_import_keeps_the_background_and_both_maps(layoutenv, row, tmp_path):
    before = measured(layoutenv, "Dataset/posters.csv")
    layoutenv("dataset", "import", "Dataset/posters.csv", "-o", "set/pku.jsonl")
    shutil.rmtree(tmp_path / "Dataset")
    assert measured(layoutenv, "set/pku.jsonl")["published"] == before["published"]
    [layout] = read_lines(tmp_path / "set/pku.jsonl")
    with Image.open(tmp_path / "set" / layout["image_path"]) as picture:
        assert picture.getpixel((0, 0)) == row[3][0]


def test_a_server_plays_both_maps_and_stores_them(layoutenv, processes, row, tmp_path):
    offline = measured(layoutenv, "Dataset/posters.csv")
    processes.serve("--workers", 1, "--dataset", tmp_path / "Dataset")
    reply = processes.wire().ok("reset", dataset="posters", record_index=0, noise=0, mode="vlm")
    assert reply["observation"]["saliency"] == "given"
    assert reply["observation"]["metrics"] == pytest.approx(offline["metrics"], abs=1e-4)
    shutil.rmtree(tmp_path / "Dataset")
    layoutenv("verify", "--store", processes.store)


def test_one_map_does_not_pass_for_both(layoutenv, row, tmp_path):
    part, _, stem, _ = row
    (tmp_path / f"Dataset/{part}/saliencymaps_pfpn/{stem}_pred.png").unlink()
    refusal = layoutenv("measure", "Dataset/posters.csv", "--mode", "vlm", status=1)
    assert "does not exist" in refusal.stderr
