"""The same judges in other languages."""

import pytest

from answersift import Analyzer
from answersift.inference.bundle import SHIPPED, Bundle
from answersift.inference.encoders import OTHER_LANGUAGES, Encoder
from tests.core.languages import WORDINGS
from tests.core.shapes import assert_well_formed, is_stopped
from tests.core.threads import ANSWER, SPAM, TITLE, last_reply, questions_in, thread

in_each_language = pytest.mark.parametrize("language", WORDINGS)
PRINTER = {"title": None, "question": "My printer has been offline since the update. How do I reconnect it?"}
UNMEASURED = {
    "fi": "Poista tulostin asetuksista ja asenna sitten uusin ajuri valmistajan verkkosivuilta.",
    "hi": "bhai settings mein jao aur printer remove karo, phir naya driver install kar ke dekho",
    "tl": "Tanggalin mo lang yung printer sa settings tapos mag install ka ng bagong driver",
}


@in_each_language
def test_a_thread_gets_its_badges_evidence_and_status(analyzer, language):
    wording = WORDINGS[language]
    analysis = analyzer.analyze(wording.thread())
    assert_well_formed(analysis, wording.thread())
    _, same, answer, thanks, _ = analysis["posts"]
    assert (analysis["language"], analysis["status"], analysis["best"]) == (language, "solved", "a2")
    assert [post["type"] for post in (same, answer, thanks)] == ["same-problem", "answer", "feedback"]
    assert [post["quality"]["label"] for post in (same, answer, thanks)] == ["aside", "good", "aside"]
    assert answer["evidence"] == [{"kind": "worked", "post": "a3", "text": wording.worked}]
    assert answer["gist"] == wording.answer


@in_each_language
def test_only_the_advert_is_stopped(analyzer, language):
    posts = analyzer.analyze(WORDINGS[language].thread())["posts"]
    assert [post["id"] for post in posts if is_stopped(post)] == ["a4"]


@in_each_language
def test_a_question_without_a_mark_is_found_and_gets_no_english_category(analyzer, language):
    wording = WORDINGS[language]
    found = questions_in(analyzer, f"{wording.problem} {wording.indirect_question}")
    assert [(each["text"], each["category"]) for each in found] == [(wording.indirect_question, None)]


@in_each_language
def test_a_repeated_question_is_linked(analyzer, language):
    wording = WORDINGS[language]
    given = thread(wording.question_again, question=f"{wording.problem} {wording.question}", title=None)
    links = [(link["a"]["text"], link["b"]["text"]) for link in analyzer.analyze(given)["related"]]
    assert links == [(wording.question, wording.question_again)]
    assert analyzer.similarity(*links[0]) > analyzer.similarity(wording.question, wording.advert)


@in_each_language
def test_a_mixed_thread_is_judged_post_by_post(analyzer, language):
    analysis = analyzer.analyze(thread("Same problem here.", WORDINGS[language].answer, **PRINTER))
    _, english, foreign = analysis["posts"]
    assert (analysis["language"], analysis["best"], english["quality"]["label"]) == ("en", "a2", "aside")
    assert foreign["quality"]["label"] in ("good", "fair")


@in_each_language
def test_a_foreign_advert_is_not_spared_in_an_english_thread(analyzer, language):
    assert is_stopped(last_reply(analyzer, WORDINGS[language].thread()["answers"][-1]))


@pytest.mark.parametrize(
    ("language", "reply"),
    [
        ("ru", "Спасибо, помогло"),
        ("ru", "Не работает"),
        ("ru", "А у меня так же"),
        ("es", "Prueba a reiniciar el router, a mí me funcionó."),
        ("pt", "Tenta reiniciar o router, para mim funcionou."),
    ],
)
def test_a_short_reply_does_not_lose_its_badge_to_a_kindred_language(analyzer, language, reply):
    wording = WORDINGS[language]
    posts = analyzer.analyze(thread(wording.answer, reply, question=wording.problem, title=None))["posts"]
    assert posts[2]["quality"]["label"] is not None


@pytest.mark.parametrize("language", UNMEASURED)
def test_a_language_that_was_not_measured_gets_a_note_and_leaves_the_others_their_badges(analyzer, language):
    answer = "Remove the printer in Settings, then install the latest driver from the maker's site."
    _, english, foreign = analyzer.analyze(thread(answer, UNMEASURED[language], **PRINTER))["posts"]
    assert english["quality"]["label"] in ("good", "fair")
    assert (foreign["quality"]["label"], foreign["spam"]["hidden"]) == (None, False)
    assert "language" in foreign["quality"]["note"]


def test_english_alone_never_loads_the_multilingual_encoder(monkeypatch):
    loaded = []

    def recording(bundle, spec, *others):
        loaded.append(spec.model.removesuffix("-encoder.onnx"))
        return Encoder(bundle, spec, *others)

    monkeypatch.setattr("answersift.inference.encoders.Encoder", recording)
    multilingual, analyzer = Bundle(SHIPPED).languages[OTHER_LANGUAGES], Analyzer()
    commented = {"text": ANSWER, "comments": [{"id": "c1", "text": "Voilà, this worked."}]}
    odd = [
        "+1",
        "",
        "👍",
        "no idea ¯\\_(ツ)_/¯",
        "Set Δt to 5 μs",
        "```\nnpm i -g pnpm\n```",
        "Thanks, José!",
    ]
    analyzer.warm_up()
    analyzer.analyze(thread(commented, SPAM, TITLE, *odd))
    analyzer.analyze(thread(ANSWER) | {"title": "Fehler beim Zurücksetzen eines Commits auf dem Server"})
    analyzer.similarity(TITLE, "Undo a push?")
    assert loaded
    assert multilingual not in loaded
    analyzer.analyze(WORDINGS["de"].thread())
    assert loaded.count(multilingual) == 1
