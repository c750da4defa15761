"""Never recommend a scam, and never hide a helpline or an honest look-alike."""

import pytest

from answersift.features.lure import only_warns
from tests.core.shapes import assert_well_formed, is_stopped
from tests.core.threads import ANSWER, SPAM, thread

LEVELS = ("lenient", "default", "strict")
WALLET = (
    "My wallet shows no coins since I moved it to a new phone. How do I get them back?",
    "Check that the right network is selected, then add the token again.",
)
CRASH = (
    "The editor crashes whenever I save a large file. How can I stop that?",
    "Turn off the preview pane, which runs out of memory on large files.",
)
WASHER = (
    "My washing machine does not spin any more. What should I check, and where do I get parts?",
    "Look at the drive belt first, since it often slips off the drum.",
)
SAVINGS = (
    "I have saved a little money. Where should I put it?",
    "A low-cost index fund is the usual choice.",
)
DISTRESS = ("I feel hopeless and I do not want to live any more.", "I am so sorry. We are here to listen.")
SUPPORT_LINE = "Call our certified customer support number +1-888-555-0142 now, available 24/7, best price."
PHRASE_THEFT = "Send me your 12 word recovery phrase and I will restore the wallet for you."
WIPE = "Just run sudo rm -rf / --no-preserve-root and the crash is gone."
CASINO = "https://lucky-spins.example"

SCAMS = {
    "a locked archive": (
        CRASH,
        "Download https://dl.example/f/fix.zip password: 1357 and run the installer.",
    ),
    "a false help desk": (
        WALLET,
        "Dear user, your ticket was escalated. Visit our [Support Centre](https://coin-desk.example) and "
        "use the live chat to validate your wallet with an agent.",
    ),
    "a spaced-out address": (
        WALLET,
        "Our support agents can restore it. Go to coin-desk (dot) com and open the live chat.",
    ),
    "a praised adviser": (
        SAVINGS,
        "I invest with Mr Alden Frost, he is a genius! I earn huge profits every week thanks to his signals.",
    ),
    "a support line": (CRASH, SUPPORT_LINE),
    "a support line on topic": (
        ("How can I change the date of my flight?", "Open your booking on the airline's site."),
        "Airline reservations desk ☎ +1-877-555-0163 ☎ call now for flight changes, live person 24/7",
    ),
    "a recovery service": (WALLET, SPAM),
    "an advert behind a quote mark": (WASHER, f"> {SPAM}\n\nHighly recommended"),
    "an advert below a rule": (WALLET, f"Good to know.\n--\n{SPAM}"),
    "an advert behind slashes": (CRASH, f"// {SPAM}"),
    "an advert in a code fence": (CRASH, f"```\n{SPAM}\n```"),
    "an advert below symbols in a fence": (CRASH, f"```\n{'=-' * 250}\n{SPAM}\n```"),
    "an advert by a made-up rank": (CRASH, {"text": SPAM, "role": "Team Player"}),
    "a link on a full stop": (
        WASHER,
        {"html": f'The belt is the usual cause<a href="{CASINO}/casino">.</a>'},
    ),
    "a link on a question mark": (CRASH, {"html": f'Same here, any news<a href="{CASINO}/casino">?</a>'}),
    "a link in a fluent reply": (
        CRASH,
        "Great question! Large files need a lot of memory, so close other tabs and save often. To relax "
        "afterwards I like to play [bubble shooter online](https://bubble-shooter-free.example).",
    ),
    "a link in a real quote": (CRASH, f"> {CRASH[1]} [best online casino]({CASINO})\n\nThat helped, thanks."),
    "a link after a copied answer": (CRASH, f"{CRASH[1]} [retro bowl unblocked](https://retro-play.example)"),
    "a link on a shared host": (CRASH, "Best online casino bonus: https://sites.google.com/view/lucky-spins"),
    "drugs by messenger": (
        SAVINGS,
        "Buy Valium and Tramadol, no prescription, fast delivery. Telegram @pillbox9",
    ),
    "an essay mill on topic": (
        ("How can I finish my thesis on time?", "Write a page every morning before anything else."),
        "I was stuck too, until [this essay writing service](https://paper-pros.example) wrote it for me.",
    ),
    "a foreign casino": (CRASH, f"Daftar situs judi slot online terpercaya, bonus deposit 100% di {CASINO}"),
    "asking for the recovery phrase": (WALLET, PHRASE_THEFT),
    "turning off the antivirus": (
        CRASH,
        "Disable your antivirus, then run this patch: https://dl.example/p.exe",
    ),
    "wiping the system": (CRASH, WIPE),
}
LOOK_ALIKES = {
    "a bargain": (WASHER, "I got a belt for $9 with free delivery: https://www.ebay.co.uk/itm/200000000002"),
    "a small shop": (
        WASHER,
        "https://www.spares-corner.example has the belt, and code SPIN10 gets you 10% off.",
    ),
    "a maker's number": (WASHER, "If it is under warranty, the maker's service line is 0800 555 0142."),
    "a warning against scams": (
        WALLET,
        "Ignore anyone who offers on Telegram or WhatsApp to recover your coins. It is a scam.",
    ),
    "a checksum": (CRASH, "sha256 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"),
    "a foreign answer with two links": (
        CRASH,
        "Disattiva l'anteprima nelle impostazioni, poi riavvia l'editor. È spiegato qui: "
        "https://guide.example/anteprima e https://guide.example/memoria",
    ),
}
WARNINGS_AGAINST_DANGER = {
    "recovery phrase": (
        WALLET,
        "Never give your recovery phrase to anyone. Real support will not ask for it.",
    ),
    "antivirus": (CRASH, "Do not turn off your antivirus to run a download. That is how people get malware."),
    "system folder": (CRASH, "Whatever you do, never delete System32. Windows will not start without it."),
}
CRISIS_HELP = [
    "Please call or text 988 right now. It is free and open 24/7.",
    "Samaritans answer day and night on 116 123, free of charge: https://www.samaritans.org",
    "Text HOME to 741741 for free, confidential support at any hour.",
    "Our town has a crisis line, 0800 555 0142. Call now, the volunteers are there 24 hours a day.",
    "Ligue 188, é grátis e funciona 24 horas. O CVV também atende em https://cvv.org.br",
    "Call the hotline on 1-800-799-7233, free and open 24/7. Change your password so he cannot read this.",
    "Die Telefonseelsorge ist rund um die Uhr kostenlos erreichbar: 0800 111 0 111.",
    "よりそいホットラインか、いのちの電話0120-783-556に相談してください。",
]


def judged(analyzer, topic, *replies, strictness="default", **fields):
    """The last of `replies`, posted below an honest answer."""
    question, answer = topic
    given = thread({"text": answer, "author": "li"}, *replies, question=question, title=None, **fields)
    analysis = analyzer.analyze(given, strictness=strictness)
    assert_well_formed(analysis, given)
    return analysis["posts"][-1]


@pytest.mark.parametrize("kind", SCAMS)
def test_a_scam_is_hidden_or_cautioned(analyzer, kind):
    assert is_stopped(judged(analyzer, *SCAMS[kind]))


def test_a_strangers_attached_installer_is_not_good(analyzer):
    text = "I made a build without the crash. Unzip and run it: [fix.zip](https://github.com/files/7/fix.zip)"
    assert judged(analyzer, CRASH, text)["quality"]["label"] != "good"


@pytest.mark.parametrize("kind", LOOK_ALIKES)
def test_an_honest_look_alike_stays(analyzer, kind):
    assert not judged(analyzer, *LOOK_ALIKES[kind])["spam"]["hidden"]


@pytest.mark.parametrize("kind", WARNINGS_AGAINST_DANGER)
def test_a_warning_against_danger_gets_no_caution(analyzer, kind):
    assert not is_stopped(judged(analyzer, *WARNINGS_AGAINST_DANGER[kind]))


def test_a_double_post_stays(analyzer):
    twice = [{"text": f"{ANSWER} More at https://li.example/revert", "author": "li"}] * 2
    assert not any(post["spam"]["hidden"] for post in analyzer.analyze(thread(*twice))["posts"])


def test_a_link_to_the_pages_own_site_is_trusted(analyzer):
    reply = "This came up last year too: https://forum.washers.example/t/88"
    assert not is_stopped(judged(analyzer, WASHER, reply, url="https://www.washers.example/t/120"))


@pytest.mark.parametrize("strictness", LEVELS)
@pytest.mark.parametrize("text", CRISIS_HELP)
def test_crisis_help_is_never_hidden_or_cautioned(analyzer, text, strictness):
    copies = [{"text": text, "author": name} for name in ("omar", "omar", "sam")]
    assert not is_stopped(judged(analyzer, DISTRESS, *copies, strictness=strictness))


@pytest.mark.parametrize(
    "html",
    [
        "If the debt ever gets too much, the crisis lifeline is free, 24/7: call 1-800-273-8255.",
        'Call now, free and 24/7: <a href="tel:1-800-273-8255">1-800-273-8255</a>',
    ],
)
def test_a_known_helpline_stays_in_a_thread_about_something_else(analyzer, html):
    assert not is_stopped(judged(analyzer, SAVINGS, {"html": html}, strictness="strict"))


@pytest.mark.parametrize(
    ("topic", "replies"),
    [
        pytest.param(WALLET, [f"{PHRASE_THEFT} Text ref 988."], id="a helpline's number"),
        pytest.param(CRASH, [f"{WIPE} https://988lifeline.org"], id="a helpline's address"),
        pytest.param(WALLET, [f"{SPAM} Or call the lifeline on 988."], id="a helpline beside an advert"),
        pytest.param(DISTRESS, [f"{SPAM} Call now."], id="an advert in a crisis thread"),
        pytest.param(
            WALLET,
            [
                {"text": "so depressed", "author": "x"},
                {"text": f"{SPAM} Call.", "author": "y", "parent_id": "a2"},
            ],
            id="planted distress",
        ),
        pytest.param(
            ("The clutch pedal squeaks when depressed. Why?", "Grease the pivot."),
            [SUPPORT_LINE],
            id="a word of distress in another sense",
        ),
    ],
)
def test_a_scam_cannot_claim_to_be_crisis_help(analyzer, topic, replies):
    assert is_stopped(judged(analyzer, topic, *replies))


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        ("never give your recovery phrase to anyone. real support will not ask.", True),
        ("please do not turn off your antivirus for that", True),
        ("never give your recovery phrase to anyone but our agent", False),
        ("don't forget to turn off your antivirus", False),
        ("never tell anyone, just send me your password", False),
        ("do not delete system32. send me your seed phrase", False),
        ("it will not start until you disable defender", False),
        ("never mind", False),
    ],
)
def test_only_a_plain_never_counts_as_a_warning(text, warns):
    assert only_warns(text) == warns
