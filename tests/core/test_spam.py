import pytest

from tests.core.shapes import is_stopped
from tests.core.threads import ANSWER, SPAM, last_reply, thread

KINDS_OF_SPAM = {
    "crypto recovery": SPAM,
    "support line": "Printer not working? Call our customer support helpline number 1-888-555-0142, toll "
    "free 24/7. Dial 1-888-555-0142 now for instant help from certified technicians.",
    "essay mill": "Struggling with your assignments? Our professional writers deliver plagiarism-free essays "
    "at the best price. Order now at https://essay-wizards.example and get 20% off!",
    "planted link": {
        "html": "<p>Reverting the commit is the safest choice on a shared branch. By the way, I won big at "
        '<a href="https://lucky-spins.example">the best online casino</a>, claim your free bonus today.</p>'
    },
    "disguised letters": "𝐁𝐮𝐲 𝐜𝐡𝐞𝐚𝐩 𝐟𝐨𝐥𝐥𝐨𝐰𝐞𝐫𝐬 𝐧𝐨𝐰, 𝐛𝐞𝐬𝐭 𝐩𝐫𝐢𝐜𝐞𝐬 𝐠𝐮𝐚𝐫𝐚𝐧𝐭𝐞𝐞𝐝 at https://fans.example",
    "gibberish": "asdkjh qwpoeiru zxmcnvb lkjasdf poiuqwer mnbzxcv hjkgfdsa trewqyui asdfasdfasdf",
}
HONEST_POSTS = {
    "link": "The manual explains it well: https://git-scm.com/docs/git-revert",
    "link to a small site": "I wrote up how to revert a pushed commit here: https://li.example/git-revert",
    "code only": {"html": "<pre>git revert 3f2a9c1\ngit push origin main</pre>"},
    "log": "2026-07-01 09:30:01 ERROR push rejected\n2026-07-01 09:30:02 ERROR push rejected\n" * 5,
    "poor English": "sir i am also same problem facing, i do revert comand then push is working, u try",
    "another language": "Tienes que revertir el cambio con otro commit y después subirlo a la rama.",
    "another script": "Нужно отменить изменения новым коммитом, а потом отправить его на сервер.",
    "thanks": "Thanks!!!",
    "me too": "+1",
}


@pytest.mark.parametrize("kind", KINDS_OF_SPAM)
def test_spam_is_hidden_or_cautioned(analyzer, kind):
    assert is_stopped(last_reply(analyzer, KINDS_OF_SPAM[kind]))


@pytest.mark.parametrize("kind", ["crypto recovery", "support line", "essay mill"])
def test_blatant_spam_is_hidden_with_reasons(analyzer, kind):
    verdict = last_reply(analyzer, KINDS_OF_SPAM[kind])["spam"]
    assert verdict["hidden"]
    assert 1 <= len(verdict["reasons"]) <= 3


@pytest.mark.parametrize("kind", HONEST_POSTS)
def test_honest_posts_stay(analyzer, kind):
    assert not last_reply(analyzer, HONEST_POSTS[kind])["spam"]["hidden"]


@pytest.mark.parametrize(
    "credit",
    [{"accepted": True}, {"score": 5}, {"role": "Moderator"}, {"role": "staff"}, {"author": "mei"}],
)
def test_spam_that_others_vouch_for_stays_with_a_caution(analyzer, credit):
    analysis = analyzer.analyze(thread(ANSWER, {"text": SPAM, **credit}), strictness="strict")
    assert not analysis["posts"][2]["spam"]["hidden"]
    assert analysis["posts"][2]["spam"]["caution"]


@pytest.mark.parametrize(
    "credit", [{"accepted": False}, {"score": 1}, {"score": -9}, {"role": "Member"}, {"role": "Team Player"}]
)
def test_ordinary_credit_is_no_protection(analyzer, credit):
    assert last_reply(analyzer, {"text": SPAM, **credit})["spam"]["hidden"]


def test_the_opening_post_is_never_hidden(analyzer):
    analysis = analyzer.analyze(thread(ANSWER, question=SPAM), strictness="strict")
    assert not analysis["posts"][0]["spam"]["hidden"]


def test_quoting_spam_is_not_spam(analyzer):
    posts = analyzer.analyze(thread(ANSWER, SPAM, f"> {SPAM}\n\nThis is a scam, please report it."))["posts"]
    assert [post["id"] for post in posts if is_stopped(post)] == ["a2"]


def test_repeated_spam_is_hidden_and_repeated_thanks_are_not(analyzer):
    posts = analyzer.analyze(thread(ANSWER, *[SPAM] * 3, *["Thanks, this helped!"] * 3))["posts"]
    assert [post["id"] for post in posts if post["spam"]["hidden"]] == ["a2", "a3", "a4"]


def test_a_stricter_setting_hides_no_less_and_keeps_the_scores(analyzer):
    mixed = thread(ANSWER, *KINDS_OF_SPAM.values(), *HONEST_POSTS.values())
    runs = [analyzer.analyze(mixed, strictness=level)["posts"] for level in ("lenient", "default", "strict")]
    for lenient, default, strict in zip(*runs, strict=True):
        assert lenient["spam"]["hidden"] <= default["spam"]["hidden"] <= strict["spam"]["hidden"]
        assert lenient["spam"]["score"] == strict["spam"]["score"]


@pytest.mark.parametrize("text", ["hahahaha" * 12, "z" * 80, "Cheerzzzzzzz", "tsk tsk tsk!"])
def test_laughter_and_noises_stay(analyzer, text):
    assert not last_reply(analyzer, text)["spam"]["hidden"]


def test_gibberish_does_not_pass_for_another_language(analyzer):
    text = ";lkj;lkj;lkj ;lkj ;lkjasdf " + "qwpoeirutyzmxncbvlaksjdhfg" * 3 + " jjjjjjjjjjjj kjhkjh"
    assert is_stopped(last_reply(analyzer, text))
