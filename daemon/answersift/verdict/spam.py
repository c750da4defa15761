"""Hides only what is nearly certain, and cautions below that."""

from answersift.formats.analysis import Spam, Strictness
from answersift.judges.scores import Suspicion
from answersift.verdict.facts import ReplyFacts, Thresholds

_MOST_REASONS = 3
_DANGERS = {
    "secret": "Asks for a password, code or recovery phrase. Never give those to anyone.",
    "protection": "Says to turn off your protection to run a download. That is how malware gets in.",
    "wipe": "Says to delete system files, which can destroy your system and your data.",
}
# For each sign: the reason, and the caution where it is the first.
_SIGNS = {
    "phones": ("Gives a phone number", "May be a scam. Call only a number from the company's own site."),
    "messengers": (
        "Asks to be contacted elsewhere",
        "May be a scam: it asks to be contacted away from this site.",
    ),
    "emails": ("Gives an e-mail address", "May be a scam: it asks to be contacted away from this site."),
    "archive_links": ("Links to a download", "May be malware. Do not run what it links to."),
    "concealed_links": ("Hides a link", "May be an advert: it hides a link in its punctuation."),
    "strange_links": ("Links to an unfamiliar site", "May be an advert or a scam. Be wary of its link."),
    "disguise": ("Disguises its letters or its address", None),
    "copies": ("Is posted under several names", None),
    "off_topic": ("Has nothing to do with the thread", None),
}
_STRICTER = {"lenient": "default", "default": "strict", "strict": "strict"}
_MILDER = {"lenient": "lenient", "default": "lenient", "strict": "default"}
_CONTACTS = frozenset({"phones", "messengers"})
_ANY_CAUTION = "Reads like an advert or a scam."


def spam_verdict(
    suspicion: Suspicion,
    reply: ReplyFacts,
    threshold: Thresholds,
    strictness: Strictness,
) -> Spam:
    score = suspicion.spam if suspicion.own_spam is None else suspicion.own_spam
    verdict = Spam(score=round(score, 4), hidden=False, caution=None, reasons=[])
    if suspicion.offers_crisis_help:
        return verdict
    is_doubtful, is_certain = _levels(suspicion, threshold, strictness)
    if suspicion.own_spam is not None:
        # A forum's own model decides what is hidden, but needs something to show for it.
        is_doubtful |= is_certain
        is_certain = score >= threshold(f"own_spam_{strictness}") and (suspicion.has_lure or is_doubtful)
    # Other people's word for a post keeps it visible, but accounts are stolen and votes are bought.
    is_vouched_for = (
        reply.accepted
        or reply.by_asker
        or reply.is_staff
        or reply.votes >= threshold("trusted_votes")
        or reply.reputation >= threshold("trusted_reputation")
    )
    # One account can ask, answer and accept, and support scams do.
    is_self_vouched = (reply.by_asker or reply.accepted) and not _CONTACTS.isdisjoint(suspicion.signs)
    if is_certain or (is_doubtful and (is_self_vouched or not is_vouched_for)):
        is_stray = suspicion.off_topic >= threshold("off_topic_reason")
        signs = [_SIGNS[sign] for sign in (*suspicion.signs, *["off_topic"] * is_stray)]
        verdict["reasons"] = [reason for reason, _ in signs[:_MOST_REASONS]] or ["Reads like spam"]
        # A warning against scams uses their words. Whoever only poses as one still gets the caution.
        verdict["hidden"] = is_certain and not (is_vouched_for or suspicion.speaks_of_scams)
        verdict["caution"] = (
            None if verdict["hidden"] else next((text for _, text in signs if text), _ANY_CAUTION)
        )
    if suspicion.danger_chance >= threshold("danger") and not verdict["hidden"]:
        verdict["caution"] = _DANGERS[suspicion.danger]
    return verdict


def has_doubtful_link(suspicion: Suspicion, threshold: Thresholds) -> bool:
    """A stranger's "fixed build" is how malware is spread."""
    is_doubtful = suspicion.has_lure and suspicion.spam >= threshold("unrecommended")
    return "archive_links" in suspicion.signs or (is_doubtful and not suspicion.offers_crisis_help)


def _levels(suspicion: Suspicion, threshold: Thresholds, strictness: Strictness) -> tuple[bool, bool]:
    """Whether the post is doubtful, and whether it is certainly spam."""
    stricter, milder = _STRICTER[strictness], _MILDER[strictness]
    if not suspicion.is_english:
        # Few real, honest posts in other languages taught the models, so they are trusted less there.
        caution = threshold(f"caution_{milder}" if suspicion.has_lure else f"hide_{strictness}")
        return suspicion.spam >= caution, suspicion.has_lure and suspicion.spam >= threshold(f"hide_{milder}")
    evades_filters = {"disguise", "strange_links"} <= {*suspicion.signs}
    caution = threshold(f"caution_{stricter if evades_filters else strictness}")
    # An honest recommendation is on topic, and a post with nothing to click or call does little harm.
    is_stray_lure = suspicion.has_lure and suspicion.off_topic >= threshold("spam_off_topic")
    # A few words beside a link say too little of their topic.
    is_brief = suspicion.words < threshold("spam_brief_words")
    hide = threshold(f"hide_{strictness if is_stray_lure and not is_brief else milder}")
    return suspicion.spam >= caution or "concealed_links" in suspicion.signs, suspicion.spam >= hide
