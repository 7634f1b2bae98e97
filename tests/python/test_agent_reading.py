import json
import random

import jsonschema
import pytest
from layoutenv import LayoutAction, action_count
from layoutenv.agent import UnreadableError, action_schema, read_action
from layoutenv.agent.prompts import in_words

MOVE = '{"element_id": 2, "action": "MOVE", "param": "UP", "magnitude": "SMALL"}'
DRAFT = '{"element_id": 0, "action": "SNAP", "param": "GRID"}'
STOP = '{"action": "NO_OP"}'


@pytest.mark.parametrize(
    "reply",
    [
        MOVE,
        f"```json\n{MOVE}\n```",
        f"Sure! {{This}} is [my] edit: {MOVE}. Good luck :-}}",
        f"```json\n{DRAFT}\n```\nWait, that is wrong. Final answer: {MOVE}",
        f"{DRAFT}\n**Final answer:**\n```json\n{MOVE}\n```",
        f"{DRAFT}\nFinal answer: MOVE 2 UP SMALL",
        f"I pick {MOVE} since it is low.\n```json\n{MOVE}\n```",
        f"The title is not aligned, so I move it:\n{MOVE}\nThat should help.",
        f"<answer>{MOVE}</answer>",
        f"<think>Perhaps\n```json\n{DRAFT}\n```</think>\n{MOVE}",
        f"The chat template opened this thought. ```{DRAFT}```</think>{MOVE}",
        f"[THINK]{DRAFT}[/THINK]{MOVE}",
        f'{{"why": "a }} and a \\" in text", "action": {MOVE}}}',
        f'{{"edit": {MOVE}}}',
        f"[{MOVE}]",
        MOVE.replace('"', "'"),
        MOVE.lower(),
        MOVE.replace("2", '"2"'),
        MOVE.replace("2", "2.0"),
        "{element_id: 2, action: MOVE, param: UP, magnitude: SMALL,}",
        "It sits too low.\r\n**MOVE 2 UP SMALL**\r\n",
        pytest.param("words\n" * 100_000 + MOVE, id="long"),
    ],
)
def test_the_action_is_found(reply):
    assert read_action(reply) == LayoutAction(2, "MOVE", "UP", "SMALL")


# How models mark their thoughts, up to where the answer begins, and how they end the answer.
CONVENTIONS = {
    "DeepSeek, Qwen, GLM, Phi": ("<think>", "</think>", "<\uff5cend\u2581of\u2581sentence\uff5c>"),
    "Magistral": ("[THINK]", "[/THINK]", "</s>"),
    "gpt-oss": (
        "<|channel|>analysis<|message|>",
        "<|end|><|start|>assistant<|channel|>final<|message|>",
        "<|return|>",
    ),
    "gpt-oss, constrained": (
        "<|start|>assistant<|channel|>analysis<|message|>",
        "<|end|><|start|>assistant<|channel|>final <|constrain|>json<|message|>",
        "",
    ),
    "gpt-oss, bare": ("analysis", "assistantfinal", ""),
    "GLM-V": ("<think>", "</think><answer><|begin_of_box|>", "<|end_of_box|></answer>"),
    "Kimi-VL": ("\u25c1think\u25b7", "\u25c1/think\u25b7", "<|im_end|>"),
    "Kimi K3": (
        "<|open|>think<|sep|>",
        "<|close|>think<|sep|><|open|>response<|sep|>",
        "<|close|>response<|sep|><|close|>message<|sep|>",
    ),
    "Gemma 4": ("<|channel>thought\n", "<channel|>", "<turn|>"),
    "MedGemma": ("<unused94>thought\n", "<unused95>", "<end_of_turn>"),
    "Seed": (
        "<seed:think><seed:cot_budget_reflect>9 left.</seed:cot_budget_reflect>",
        "</seed:think>",
        "<seed:eos>",
    ),
    "Granite 3.3, ERNIE": ("<think>", "</think><response>", "</response>"),
    "Hunyuan": ("<think>\n", "\n</think>\n<answer>\n", "\n</answer>"),
    "Command": ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>", "<|END_RESPONSE|>"),
    "EXAONE": ("<thought>\n", "\n</thought>\n\n", "[|endofturn|]"),
    "MiniMax": ("<mm:think>", "</mm:think>", ""),
    "OpenThinker": (
        "<|begin_of_thought|>",
        "<|end_of_thought|><|begin_of_solution|>",
        "<|end_of_solution|>",
    ),
    "Apertus": ("<|inner_prefix|>", "<|inner_suffix|>", ""),
    "Inkling": ("<|content_thinking|>", "<|end_message|><|content_text|>", "<|end_message|>"),
    "Solar": ("<|think|>", "<|end|><|begin|>assistant<|content|>", "<|end|>"),
    "Muse": (" to=self<|message|>", "<|eom|><|start|>assistant to=user<|message|>", "<|eot|>"),
    "Pangu": ("[unused16]", "[unused17]", ""),
}
IN_WORDS = {
    "Granite 3.2": ("Here is my thought process:\n", "Here is my response: ", ""),
    "Apriel": ("Here are my reasoning steps:\n", "[BEGIN FINAL RESPONSE]", "[END FINAL RESPONSE]"),
}
THOUGHTS = f"Perhaps this:\n{DRAFT}\nNo, that is worse"


@pytest.mark.parametrize("model", CONVENTIONS | IN_WORDS)
def test_a_models_own_markers_set_its_thoughts_apart(model):
    opens, closes, ends = (CONVENTIONS | IN_WORDS)[model]
    meant = LayoutAction(2, "MOVE", "UP", "SMALL")
    for answer in (MOVE, f"```json\n{MOVE}\n```", "MOVE 2 UP SMALL"):
        assert read_action(opens + THOUGHTS + closes + answer + ends) == meant
        assert read_action(THOUGHTS + closes + answer + ends) == meant  # The template has opened.
    assert read_action(f"{opens}{THOUGHTS}{closes}{MOVE}\nIt sits", cut_off=True) == meant
    for answer in ("", "I cannot decide.", f"{MOVE}\n{STOP}"):
        with pytest.raises(UnreadableError):
            read_action(opens + THOUGHTS + closes + answer + ends)


@pytest.mark.parametrize("model", CONVENTIONS)
def test_a_draft_in_unfinished_thoughts_is_not_played(model):
    with pytest.raises(UnreadableError, match="within its thoughts"):
        read_action(CONVENTIONS[model][0] + THOUGHTS)


@pytest.mark.parametrize(
    "reply",
    [
        f"The best edit is <|begin_of_box|>{MOVE}<|end_of_box|> for now.",
        f"{THOUGHTS}, so <|begin_of_box|>MOVE 2 UP SMALL<|end_of_box|>.",
        f"{THOUGHTS}\n<answer>It sits too low.\n{MOVE}</answer>",
        f"{THOUGHTS}\n<action>MOVE 2 UP SMALL</action>",
        f"{THOUGHTS}\n**Answer:** MOVE 2 UP SMALL",
        f"{THOUGHTS}\n## Final Response\n{MOVE}",
        f"<answer>{DRAFT}</answer> Wait. Final answer: {MOVE}",
        f"<answer>{MOVE}</answer>\n<reasoning>Better than {DRAFT}</reasoning>",
        f"<|START_TEXT|>{MOVE}<|END_TEXT|>",
        f"final{MOVE}",
        f"Here is my thought process: it sits too low.\n{MOVE}",
        f"\u7b54\u6848\uff1a{MOVE}\u3002",
        rf"{THOUGHTS}, so the edit is $\boxed{{{MOVE}}}$.",
        rf"\[ \boxed{MOVE} \]",
        r"Thus \boxed{\text{MOVE 2 UP SMALL}} it is.",
        r'$$\boxed{\{\text{"element\_id"}: 2,\ "action": "MOVE", "param": "UP", '
        r'"magnitude": "SMALL"\}}$$',
    ],
)
def test_a_marked_answer_is_found(reply):
    assert read_action(reply) == LayoutAction(2, "MOVE", "UP", "SMALL")


@pytest.mark.parametrize(
    "reply",
    [
        f"<answer>{MOVE}</answer><answer>{STOP}</answer>",
        f"<answer>{MOVE}</answer>\nNo, rather:\n{STOP}",
        f"{MOVE}\nI should not send <|begin_of_box|>{STOP}<|end_of_box|> yet.",
        f"{MOVE}\nQuality is \\boxed{{0.5}}.\n{STOP}",
        f"Sending <code>{STOP}</code> would be premature.",
        f"<think>Here is my response: <answer>{MOVE}</answer>",
        pytest.param("\\boxed{" * 20_000, id="boxes"),
        "",
        "{}",
        '{"element_id": 1}',
        '{"action": null}',
        '{"action": ""}',
        "I would not use NO_OP here.",
        "MOVE the title UP a little",
        f"<think>{MOVE}",
        f"<think>{MOVE}</think>",
        f"<think>{MOVE}</think>I cannot decide.",
        MOVE[:-10],
        f"{MOVE}\nAfter that I will send {STOP} to finish.",
        f"I should not send {STOP} yet.",
        f"I should not send {MOVE}.",
        f"I won't send this:\n```json\n{STOP}\n```",
        f"{STOP} would be premature.",
        f"{MOVE}\n{DRAFT}\n{STOP}",
        f"I could play {DRAFT}, but better is\n{MOVE}",
        f"```\n{MOVE}\n```\nNext I might try {DRAFT}.",
        f"Final answer: {MOVE}\n{STOP}",
        f"{STOP}\n{MOVE[:-10]}",
        f"{MOVE}\nNO_OP",
        "MOVE 2 UP SMALL\nSNAP 0 GRID\nNO_OP",
        f"{MOVE[:-1]}, {STOP[1:]}",
        pytest.param(MOVE + "\nwords" * 10_000 + "\n" + STOP, id="far apart"),
        f'{DRAFT} No, rather {{"action": "MOVE", "param": "UP"}}',
        MOVE.replace("2", "true"),
        MOVE.replace("2", "2.5"),
        MOVE.replace("2", "NaN"),
        MOVE.replace("2", "1" * 30),
        MOVE.replace('"SMALL"', "0.01"),
        MOVE.replace("MOVE", "MOVE|RESIZE"),
        MOVE.replace("UP", "UP\\n[END]"),
        pytest.param("{" * 50_000, id="braces"),
        pytest.param("[" * 3_000, id="deep"),
    ],
)
@pytest.mark.parametrize("lists", [True, False])
def test_nothing_is_guessed(reply, lists):
    with pytest.raises(UnreadableError):
        read_action(reply, lists=lists)


PLACE = '{"action": "PLACE", "element_id": 1, "cx": 0.5, "h": 0.25}'
GROUP = '{"action": "ALIGN", "element_ids": [0, 2], "param": "TOP", "target_id": "canvas"}'
LIST = LayoutAction(
    edits=[
        LayoutAction(1, "PLACE", cx=0.5, h=0.25),
        LayoutAction(0, "ALIGN", "TOP", element_ids=[0, 2], target_id="canvas"),
        LayoutAction(),
    ]
)


@pytest.mark.parametrize(
    "reply",
    [
        f"[{PLACE}, {GROUP}, {STOP}]",
        f"Its edges are [0.1, 0.3].\n```json\n[\n  {PLACE},\n  {GROUP},\n  {STOP}\n]\n```",
        f"[\n// The title.\n{PLACE}, # Done.\n{GROUP},\n{STOP},\n]",
        f"[{PLACE}, {GROUP}, {STOP}]".replace('"', "'").replace("0.5", "'.5'"),
        f'{{"edits": [{PLACE}, {GROUP}, {STOP}]}}',
        f'{{"action": "LIST", "edits": [{PLACE}, {GROUP}, {STOP}]}}',
        f"Not [{PLACE}, {MOVE[:-9]}\n**Final answer:**\n[{PLACE}, {GROUP}, {STOP}]",
        f'[{PLACE[:-1]}, "cy": null, "why": "to centre it"}}, {GROUP}, {STOP}]',
    ],
)
def test_a_list_is_one_step_where_the_episode_takes_lists(reply):
    assert read_action(reply) == LIST
    with pytest.raises(UnreadableError):
        read_action(reply, lists=False)


@pytest.mark.parametrize(
    "reply",
    [
        "[]",
        f"[{PLACE}, 5]",
        f"[\n{PLACE}\n",
        f"[\n{MOVE}\n{MOVE}\n...",
        f"[{PLACE}, {GROUP[:-20]}",
        f"[[{PLACE}, {GROUP}], [{MOVE}, {STOP}]]",
        f"[{PLACE}]\n[{GROUP}]",
        f"{PLACE}\n{GROUP}",
        f'{{"best": [{PLACE}], "other": [{GROUP}]}}',
        f'[{PLACE}, {{"element_id": 1, "cx": 0.2}}]',
        "MOVE 2 UP SMALL\nPLACE 1 cx=0.5",
        PLACE.replace('"cx"', '"x"'),
        PLACE.replace("0.5", "0.4 + 0.1"),
        PLACE.replace("0.5", '"50%"'),
        PLACE.replace("0.5", "NaN"),
        PLACE.replace("0.5", "true"),
        GROUP.replace("target_id", "target"),
        GROUP.replace('"canvas"', '"title"'),
        GROUP.replace("[0, 2]", "[]"),
        GROUP.replace('"param"', '"element_id": 1, "param"'),
        MOVE.replace('"magnitude": "SMALL"', '"amount": 0.023'),
    ],
)
def test_no_part_of_a_list_or_of_an_edit_is_guessed(reply):
    with pytest.raises(UnreadableError):
        read_action(reply)


def test_a_list_that_is_cut_off_counts_only_if_it_is_whole():
    assert read_action(f"[{PLACE}, {GROUP}, {STOP}]\nThis", cut_off=True) == LIST
    with pytest.raises(UnreadableError, match="cut off"):
        read_action(f"[{PLACE}, {GROUP},", cut_off=True)


def test_the_schema_for_lists_admits_what_reads_back():
    schema = jsonschema.Draft202012Validator(action_schema(3, lists=True))
    place = {"action": "PLACE", "element_ids": [1], "cx": 0.5, "cy": None, "w": None, "h": 0.25}
    reply = {"edits": [place, json.loads(GROUP), {"action": "NO_OP"}]}
    assert schema.is_valid(reply)
    assert read_action(json.dumps(reply)) == LIST
    for edits in ([], [place | {"element_ids": [3]}], [place | {"param": "UP"}]):
        assert not schema.is_valid({"edits": edits})


def test_unused_fields_may_be_left_out_or_blank():
    assert read_action('{"action": "no_op", "element_id": null}') == LayoutAction()
    snap = '{"element_id": 1, "action": "SNAP", "magnitude": "NONE"}'
    assert read_action(snap) == LayoutAction(1, "SNAP", "GRID")


def test_a_wrong_action_is_left_for_the_server_to_judge():
    assert read_action(MOVE.replace("MOVE", "SPIN")) == LayoutAction(2, "SPIN", "UP", "SMALL")


def test_a_reply_that_is_cut_off_counts_only_if_it_opens_with_its_action():
    assert read_action(f"```json\n{MOVE}\n``` since it", cut_off=True).element_id == 2
    with pytest.raises(UnreadableError, match="several"):
        read_action(f"{STOP}\nor {DRAFT} and", cut_off=True)
    with pytest.raises(UnreadableError, match="cut off"):
        read_action(f"One option is {DRAFT}, although", cut_off=True)


def test_every_action_reads_back_from_its_words():
    for action in map(LayoutAction.from_index, range(action_count(2))):
        assert read_action(" ".join(in_words(action))) == action


def test_a_mangled_reply_is_read_or_refused_but_never_ends_the_episode():
    draw = random.Random(1)
    outcomes = set()
    for _ in range(3000):
        reply = list(MOVE)
        for _ in range(draw.randint(1, 4)):
            reply[draw.randrange(len(reply))] = draw.choice(["", *"{}[]\"':,\\`-9\n\0é"])
        try:
            outcomes.add(read_action("".join(reply)).action)
        except UnreadableError:
            outcomes.add(None)
    assert {None, "MOVE"} <= outcomes
    assert "NO_OP" not in outcomes


def test_the_schema_admits_the_valid_actions_only():
    schema = jsonschema.Draft202012Validator(action_schema(2))
    for index in range(action_count(3)):
        action = LayoutAction.from_index(index)
        reply = {"edit": action.to_wire()}
        assert schema.is_valid(reply) == (action.element_id < 2)
        assert read_action(json.dumps(reply)) == action
    assert not schema.is_valid({"edit": json.loads(MOVE) | {"element_id": 0, "param": "GRID"}})


@pytest.mark.parametrize("lists", [True, False])
def test_the_schema_keeps_to_openais_strict_mode(lists):
    schema = action_schema(256, lists=lists)
    root = schema["properties"]
    variants = (root["edits"]["items"] if lists else root["edit"])["anyOf"]
    assert all(variant["required"] == list(variant["properties"]) for variant in variants)
    firsts = {json.dumps(next(iter(variant["properties"].items()))) for variant in variants}
    assert len(firsts) == len(variants)
    enums = json.dumps(schema).split('"enum": [')[1:]
    assert sum(enum.partition("]")[0].count(",") + 1 for enum in enums) <= 1000
