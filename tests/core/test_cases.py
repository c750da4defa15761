"""Runs `cases/threads.jsonl` from beside the corpora: a thread a line, and what to expect of one post."""

import json

import pytest

from tests.core.shapes import assert_well_formed, is_stopped


def meets(analysis, post, key, expected):
    label, is_best = post["quality"]["label"], analysis["best"] == post["id"]
    checks = {
        "spam": lambda: is_stopped(post) if expected else not post["spam"]["hidden"],
        "questions": lambda: [question["text"] for question in post["questions"]] == expected,
        "label_in": lambda: label in expected,
        "label_not": lambda: label not in expected,
        "badged": lambda: (label is not None) == expected,
        "best": lambda: is_best == expected,
    }
    return checks[key]()


def test_every_known_case_gets_its_expected_verdict(analyzer, corpora):
    path = corpora.parent / "cases" / "threads.jsonl"
    if not path.is_file():
        pytest.skip("No cases folder lies beside the corpora")
    cases = [json.loads(line) for line in path.read_bytes().splitlines()]
    missed = []
    for case in cases:
        analysis, expectations = analyzer.analyze(case["thread"]), case["expect"]
        assert_well_formed(analysis, case["thread"])
        post = {post["id"]: post for post in analysis["posts"]}[expectations.pop("post")]
        if not all(meets(analysis, post, key, expected) for key, expected in expectations.items()):
            missed.append(case["kind"])
    assert cases
    assert missed == []
