"""Counting words, and naming the language, in any script."""

import pytest

from answersift.features.reader import PostReader
from answersift.inference.bundle import SHIPPED, Bundle
from answersift.text.language import language_of
from answersift.text.words import plain_letters, topic_words, word_count, words_of


@pytest.fixture(scope="module")
def language():
    tokenizer = PostReader(Bundle(SHIPPED)).english.digester.tokenizer
    return lambda text: language_of(words_of(text), tokenizer)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It's a well-known fix, isn’t it?", 7),
        ("Die Tür schließt nicht.", 4),
        ("Принтер больше не печатает.", 4),
        ("프린터가 작동하지 않습니다", 3),
        ("", 0),
    ],
)
def test_words_are_counted_between_spaces(text, words):
    assert word_count(words_of(text)) == words


@pytest.mark.parametrize(
    "segmented",
    [
        "我|的|打印机|昨天|突然|不能|打印|了|，重启|也|没有|用。",
        "昨日|から|プリンター|が|動か|ない|ので、|設定|を|確認|し|まし|た。",
        "请|先|运行|git|命令|，然后|推送|到|main|分支。",
    ],
)
def test_words_in_unspaced_scripts_are_counted_to_within_a_quarter(segmented):
    counted = word_count(words_of(segmented.replace("|", "")))
    assert counted == pytest.approx(len(segmented.split("|")), rel=0.25)


def test_unspaced_texts_share_a_topic_by_their_words_and_not_by_single_letters():
    printer, broken, phone = (
        topic_words(words_of(text)) for text in ("我买了打印机", "打印机坏掉", "用手机打电话")
    )
    assert printer & broken
    assert not printer & phone


def test_styled_and_invisible_letters_are_undone():
    assert plain_letters("𝐟𝐫𝐞𝐞 ｓｐｉｎｓ to\u200bday") == "free spins today"


@pytest.mark.parametrize(
    ("expected", "text"),
    [
        ("hi", "bhai mera phone charge nahi ho raha hai, kya karna chahiye?"),
        ("hi", "Settings mein jao aur cache clear karo, phir restart kar ke try karo please"),
        ("tl", "Paano po ba mag reset ng router? Hindi kasi ako maka connect sa wifi"),
        ("tl", "try mo lang i-restart yung modem, ganyan din kasi sa akin"),
        ("es", "¿Has probado ya con otro cable nuevo?"),
        ("pt", "Use o comando abaixo para desfazer isso."),
    ],
)
def test_other_languages_in_latin_letters_are_not_taken_for_english(language, expected, text):
    assert language(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Ko Samui or Ko Tao: which is the better base, and is the Ka Ki hotel any good?",
        "sudo apt install nginx certbot",
        "Pin Node to 18.",
        "no idea ¯\\_(ツ)_/¯",
        "Set Δt to 5 μs",
        "ಠ_ಠ",
    ],
)
def test_names_jargon_symbols_and_faces_make_no_other_language(language, text):
    assert language(text) in ("en", None)
