"""Every block of code in the manual is run, or says why it is not."""

import re

import pytest
import usage
from fleet import ROOT
from pages import PAGES, README, Page
from reader import Reader

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def follow(page, folder):
    with Reader(folder) as reader:
        for block in page.blocks():
            try:
                reader.follow(block)
            except (AssertionError, OSError, SyntaxError, ValueError) as error:
                raise AssertionError(f"{block.place}:\n{block.text}\n{error}") from error


@each_page
def test_the_examples_work(page, tmp_path):
    follow(page, tmp_path)


@each_page
def test_commands_in_the_text_exist(page):
    names = ["layoutenv-agent", "layoutenv", "scripts/"]
    spans = [span.content for span in page.inline("code_inline")]
    spans += [
        f"layoutenv {span}" for span in spans if span.partition(" -")[0] in usage.subcommands()
    ]
    commands = [span for span in spans if span.startswith(tuple(names))]
    assert [fault for command in commands for fault in usage.faults(command)] == []


def test_every_command_is_listed():
    listed = (ROOT / "docs/install.md").read_text()
    assert [name for name in usage.subcommands() if not re.search(f"`{name}[ `]", listed)] == []


def test_the_first_agent_has_ten_lines_and_gains(tmp_path):
    agent = next(block for block in README.blocks() if block.language == "python")
    assert len(agent.text.splitlines()) <= 10
    with Reader(tmp_path) as reader:
        printed = reader.run("python", "-c", agent.text)
    before, after = map(float, re.findall(r"\d+\.\d+", printed))
    assert after > before + 0.2
    assert printed.strip() in agent.text


@pytest.mark.parametrize(
    ("markdown", "complaint"),
    [
        ("```sh\nls absent | true\ntrue\n```", "absent"),
        ("```sh\npip install numpy\n```", "mark the block"),
        ("```sh\nlayoutenv serve --rules nonsense\n```", "is not one of"),
        ("```python\nraise SystemExit('broken')\n```", "broken"),
        ("```sql\nSELECT 1 WHERE 0;\n```", "no rows"),
        ("```console\n$ echo one\ntwo\n```", "prints one"),
        ("```json\n{}\n```", "nothing checks"),
        ("```\nlayoutenv grade\n```", "nothing checks"),
        ("    layoutenv grade", "nothing checks"),
        ("<!-- not run: -->\n```cpp\nint x;\n```", "nothing checks"),
        ("<!-- excerpt of LICENSE -->\n```cpp\nint x;\n```", "no such lines"),
        ('<!-- printed by echo \'{"a": 1}\' -->\n```json\n{"b": 1}\n```', "the command prints"),
        ("<!-- not run: slow -->\n```sh\nlayoutenv grade --workers 2\n```", "has no --workers"),
        (
            "<!-- not run: slow -->\n```sh\nx=$(layoutenv dataset fix)\n```",
            "no command dataset fix",
        ),
        ("<!-- not run: slow -->\n```sh\nlayoutenv-agent \\\n --modle m\n```", "has no --modle"),
        ("<!-- not run: slow -->\n```sh\npython examples/train_ppo.py --x\n```", "has no --x"),
        ("<!-- not run: slow -->\n```sh\nscripts/absent\n```", "there is no scripts/absent"),
        ("<!-- not run: slow -->\n```sh\npip install 'clients/python[x]'\n```", "no extra x"),
    ],
)
def test_a_wrong_example_is_found(markdown, complaint, tmp_path):
    (tmp_path / "page.md").write_text(markdown)
    with pytest.raises(AssertionError, match=r"page\.md:") as raised:
        follow(Page(tmp_path / "page.md"), tmp_path)
    assert complaint in str(raised.value.__cause__)
