import pytest

from tests.core.threads import ANSWER, TITLE, asked_in, last_reply, questions_in, thread

ASKED = "How do I reset the router?"
CATEGORY_EXAMPLES = {
    "any": "Anyone know a cheap hotel near the station?",
    "ask": "I want to ask whether the museum opens on Mondays.",
    "can": "Can I take a bicycle on the night train?",
    "could": "Could the battery be the cause of this?",
    "do": "Does the ferry run in winter?",
    "excuse me": "Excuse me, is this the place for billing questions?",
    "have": "Has anyone tried the new firmware?",
    "how": "How do I sharpen a chisel?",
    "is": "Is the old bridge open to cars?",
    "let": "Let me know if the desk is still for sale.",
    "may": "May I park in front of the clinic?",
    "might": "Might the cable be too long?",
    "not": "Isn't the warranty valid for two years?",
    "perhaps": "Perhaps the fuse has blown?",
    "please": "Please explain the steps to renew a permit.",
    "suppose": "Suppose I miss the connection, do I get a refund?",
    "were": "Were you able to find a spare part?",
    "what": "What is the tallest tree in Europe?",
    "when": "When does the market open?",
    "where": "Where can I buy stamps?",
    "who": "Who repairs old clocks around here?",
    "why": "Why does my kettle trip the fuse?",
    "would": "Would a smaller pump be enough?",
}


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (ASKED, "direct"),
        ("how do i reset the router", "direct"),
        ("Does anyone know where the reset button is.", "direct"),
        ("I would like to know how to reset the router.", "indirect"),
        ("I was wondering if the router can be reset remotely.", "indirect"),
        ("Please advise.", "indirect"),
    ],
)
def test_questions_are_found_with_or_without_a_mark(analyzer, text, kind):
    found = questions_in(analyzer, f"The lights have been blinking since Monday. {text}")
    assert [(question["text"], question["kind"]) for question in found] == [(text, kind)]


@pytest.mark.parametrize(
    "text",
    [
        "I know how to reset the router.",
        "What you need is a longer cable.",
        "When it rains, the line drops.",
        "The icon turns into a ? when the cable is loose.",
        '"Have you paid the bill?" was the only thing that the clerk said.',
    ],
)
def test_statements_with_question_words_are_not_questions(analyzer, text):
    assert asked_in(analyzer, text) == []


@pytest.mark.parametrize(
    "text", ["Is the cable over 30 ft. long?", "Does it need approx. 4 in. of air above it?"]
)
def test_an_abbreviation_does_not_cut_a_question_short(analyzer, text):
    assert asked_in(analyzer, f"The lights are blinking. {text}") == [text]


def test_the_title_and_every_post_are_searched(analyzer):
    follow_up = "Where do I find the hash of the commit?"
    posts = analyzer.analyze(thread(ANSWER, follow_up, question=f"It is urgent. {ASKED}"))["posts"]
    found = [[(each["text"], each.get("in_title")) for each in post["questions"]] for post in posts]
    assert found == [[(TITLE, True), (ASKED, None)], [], [(follow_up, None)]]


@pytest.mark.parametrize(
    "content",
    [
        f"```\n{ASKED}\n```",
        f"~~~\n```\n{ASKED}\n```\n~~~",
        f"The prompt reads `{ASKED}` and hangs.",
        f"[code]{ASKED}[/code]",
        "The line is:\n\n    ready = count ? start() : wait();",
        f"// {ASKED}",
        "The page is https://example.org/how-do-i-reset?model=7 and it is blank.",
        "The page is example.de/help?reset and it is blank.",
        "2026-07-01 09:30:00 WARN Is the server running?",
        "[ERROR] Cannot connect. Is the server running?",
        "NameError: name 'rout' is not defined. Did you mean: 'route'?",
        "It works now.\n-- \nWhy be normal?",
        f"> {ASKED}\n\nHold the button down.",
        "> I have had this router for about two years now, so\nhow do I reset it?\n\nHold the button down.",
        f"[quote=mei]{ASKED}[/quote]Hold the button down.",
        f"Hold the button down.\n-----Original Message-----\n{ASKED}",
        {"html": f"<pre>{ASKED}</pre>"},
        {"html": f"<p>The prompt reads <code>{ASKED}</code> and hangs.</p>"},
        {"html": f"<blockquote><p>{ASKED}</p></blockquote><p>Hold the button down.</p>"},
        {"html": f'<aside class="quote">{ASKED}</aside><p>Hold the button down.</p>'},
        {"html": '<p>It works now.</p><div class="signature">Why be normal?</div>'},
        {"html": f"<p>It works now.</p><script>ask('{ASKED}')</script><!-- {ASKED} -->"},
    ],
)
def test_code_addresses_logs_signatures_and_quotes_hold_no_questions(analyzer, content):
    assert asked_in(analyzer, content) == []


@pytest.mark.parametrize(
    "content",
    [
        f"```\nreset --all\n```\n{ASKED}",
        f"> Have you tried a reset?\n\n{ASKED}",
        f"TypeError: router is undefined. {ASKED}",
        f'{ASKED} The reply I get is {{"error": "Are you signed in?"}}',
        f"The log:\n______\nlink down\n______\n{ASKED}",
        f"I was told to use [code] tags. {ASKED} It is [b]urgent[/b].",
        {"html": "<blockquote>Have you tried a reset?</blockquote>How do I <b>reset</b>\nthe router?"},
    ],
)
def test_a_question_beside_them_is_found(analyzer, content):
    assert asked_in(analyzer, content) == [ASKED]


def test_rhetorical_questions_in_answers_mostly_stay_unmarked(analyzer):
    openings = [
        "Why does this work?",
        "So what does that mean?",
        "The result?",
        "Who wants a broken history?",
    ]
    marked = [text for text in openings if last_reply(analyzer, f"{text} {ANSWER}")["questions"]]
    assert len(marked) < len(openings) / 2


@pytest.mark.parametrize(
    ("language", "statement", "question"),
    [
        ("de", "Mein Drucker funktioniert seit gestern nicht mehr. ", "Wie kann ich ihn zurücksetzen?"),
        ("es", "Mi impresora dejó de funcionar ayer por la tarde. ", "¿Cómo puedo reiniciarla?"),
        ("ru", "Мой принтер перестал работать вчера вечером. ", "Как мне его перезагрузить?"),
        ("zh", "我的打印机昨天坏了。", "我应该怎么修理它？"),
        ("ja", "昨日からプリンターが動きません。", "どうすればいいですか？"),
        ("ar", "توقفت الطابعة عن العمل منذ يوم أمس. ", "كيف يمكنني إصلاحها؟"),
        ("he", "המדפסת שלי הפסיקה לעבוד אתמול בערב. ", "איך אפשר לתקן אותה?"),
        ("el", "Ο εκτυπωτής μου σταμάτησε να λειτουργεί χθες. ", "Πώς μπορώ να τον φτιάξω;"),
        ("hy", "Իմ տպիչը երեկվանից չի աշխատում։ ", "Ինչպե՞ս կարող եմ նորոգել այն։"),
        ("hi", "मेरा प्रिंटर कल से काम नहीं कर रहा है। ", "मैं इसे कैसे ठीक करूँ?"),
    ],
)
def test_a_question_is_found_by_its_scripts_own_mark(analyzer, language, statement, question):
    analysis = analyzer.analyze(thread(question=f"{statement}{question} {statement}", title=None))
    found = analysis["posts"][0]["questions"]
    assert [(each["text"], each["category"]) for each in found] == [(question, None)]
    assert analysis["language"] == language


def test_there_are_the_papers_23_categories(analyzer):
    assert sorted(analyzer.about["categories"]) == sorted(CATEGORY_EXAMPLES)


@pytest.mark.parametrize(("category", "text"), [*CATEGORY_EXAMPLES.items(), (None, "Best pizza in town?")])
def test_a_question_gets_its_category_or_none(analyzer, category, text):
    assert [question["category"] for question in questions_in(analyzer, text)] == [category]


@pytest.mark.parametrize(
    ("wants", "text"),
    [
        ("how-to", "How do I replace a bicycle chain?"),
        ("reason", "Why does bread go stale in the fridge?"),
        ("comparison", "What is the difference between a lager and an ale?"),
        ("fact", "When was the Eiffel Tower built?"),
        ("recommendation", "Can anyone recommend a good laptop for students?"),
    ],
)
def test_the_kind_of_answer_wanted_is_named(analyzer, wants, text):
    assert [question["wants"] for question in questions_in(analyzer, text)] == [wants]
