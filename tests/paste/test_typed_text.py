"""Text that someone typed or assembled, with no site around it."""

import pytest

from answersift.importing.paste import split_paste
from tests.paste.layouts import one_thread

CODE = "```yaml\nA: 1\n\n---\nQ: 2\n```"


def outline(thread):
    return thread.get("title"), thread["question"]["text"], [answer["text"] for answer in thread["answers"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("How do I undo a commit?", (None, "How do I undo a commit?", [])),
        ("I would like to know which towns to see.", (None, "I would like to know which towns to see.", [])),
        ("A: Use git revert.", (None, "", ["Use git revert."])),
        (
            "Use git revert.\n\nIt keeps the history.",
            (None, "", ["Use git revert.\n\nIt keeps the history."]),
        ),
        (
            "Have you tried a restart? You should also clear your cache.",
            (None, "", ["Have you tried a restart? You should also clear your cache."]),
        ),
        (
            "Printer offline\n\nMy printer won't wake up.\n\nIt is on Wi-Fi.\n\nAny ideas?\n\nThanks!",
            ("Printer offline", "My printer won't wake up.\n\nIt is on Wi-Fi.\n\nAny ideas?\n\nThanks!", []),
        ),
        (
            "Which towns?\n\nKunming.\n\nLijiang,\nthen Dali.",
            (None, "Which towns?", ["Kunming.", "Lijiang,\nthen Dali."]),
        ),
        ("Which towns?\nKunming.\nLijiang.", (None, "Which towns?", ["Kunming.", "Lijiang."])),
        ("Which towns?\n\n1. Kunming.\n2. Lijiang.", (None, "Which towns?", ["Kunming.", "Lijiang."])),
        (
            "Yunnan\nWhich towns?\n---\nKunming.\n\nThen Dali.\n---\nLijiang.",
            ("Yunnan", "Which towns?", ["Kunming.\n\nThen Dali.", "Lijiang."]),
        ),
        (
            "# Yunnan\n\nWhich towns?\n\n## Li\n\nKunming.\n\nDali.\n\n## Omar\n\nLijiang.",
            ("Yunnan", "Which towns?", ["## Li\n\nKunming.\n\nDali.", "## Omar\n\nLijiang."]),
        ),
        ("q: Which towns?\na: Kunming.\nA) is best.", (None, "Which towns?", ["Kunming.\nA) is best."])),
        ("Q. Which towns?\nA. Kunming.", (None, "Which towns?", ["Kunming."])),
        ("**Q: Which towns?**\n\n**A:** Kunming.", (None, "Which towns?", ["Kunming."])),
        (
            "Title: Yunnan\nQuestion:\nWhich towns?\nAnswer 1\nKunming.",
            ("Yunnan", "Which towns?", ["Kunming."]),
        ),
        ("Which towns?\nAnswer: Kunming.", (None, "Which towns?", ["Kunming."])),
        (
            "Question: Which towns?\nAnswers:\n- Kunming.\n- Dali.",
            (None, "Which towns?", ["Kunming.", "Dali."]),
        ),
        ("Q: Which towns?\n\nKunming.\n\nDali.", (None, "Which towns?", ["Kunming.", "Dali."])),
        (f"Q: Is this valid?\n{CODE}\nA: Yes.", (None, f"Is this valid?\n{CODE}", ["Yes."])),
        (f"Is this valid?\n\n{CODE}\n\nYes.", ("Is this valid?", CODE, ["Yes."])),
        (
            "Why is it slow?\nCPU: two cores\nRAM: 4 GB\nI need it by Friday.",
            ("Why is it slow?", "CPU: two cores\nRAM: 4 GB\nI need it by Friday.", []),
        ),
        (
            "Which towns?\n\nli 2 days ago\nYou should see Kunming.\n\nomar 1 day ago\nDali.",
            (None, "Which towns?", ["You should see Kunming.", "Dali."]),
        ),
        (
            "When? I need to book.\n\nArt - May 12, 2027\nLaw - May 14, 2027\n\nAt nine.",
            (
                None,
                "When? I need to book.",
                ["Art - May 12, 2027\nLaw - May 14, 2027", "At nine."],
            ),
        ),
        ("I get this.\nResponse: 404\nAny ideas?", (None, "I get this.\nResponse: 404\nAny ideas?", [])),
        ("Q: Why?\nA (short; see below): Rust.", (None, "Why?", ["A (short; see below): Rust."])),
        ("# Yunnan\nTowns\nWhich ones?\n---\nDali.", ("Yunnan", "Towns\nWhich ones?", ["Dali."])),
        ("问：去哪里？\n答：昆明。", (None, "去哪里？", ["昆明。"])),
    ],
)
def test_split(text, expected):
    assert outline(one_thread(text)) == expected


def test_a_list_of_questions_is_a_list_of_threads():
    text = "Our FAQ\n\nWe answer these often.\n\nQ1: Open on Sunday?\nA: No.\n\n"
    text += "Q2: Do you deliver?\nA: Yes.\nA: Only in town."
    assert [outline(thread) for thread in split_paste(text).threads] == [
        ("Our FAQ", "We answer these often.\n\nOpen on Sunday?", ["No."]),
        (None, "Do you deliver?", ["Yes.", "Only in town."]),
    ]
