"""Recognises crisis help.

It rests on what a spammer cannot claim: known helplines, or someone else's distress.
"""

import re

from answersift.features.post import PostFeatures
from answersift.features.spam_signals import is_archive
from answersift.features.thread import ThreadFeatures
from answersift.text.addresses import site_of

_DISTRESS = re.compile(
    r"""suicid|kill(?:ing)?\ (?:my|him|her|them)sel|end(?:ing)?\ (?:it\ all|(?:my|his|her)\ life)
      | take\ my\ (?:own\ )?life|want(?:s|ed)?\ to\ (?:die|disappear)|wanna\ die|self.?harm
      | (?:hurt|harm|cutt?)(?:ing)?\ (?:my|him|her)self|overdos
      | (?:can'?t|cannot)\ (?:cope|go\ on(?!\ (?:to|the|a)\b)|keep\ going|take\ (?:it|this)\ any
      | do\ this\ any)|better\ off\ (?:dead|without\ me)
      | (?:n't|not)\ want\ to\ (?:live|be\ here|be\ alive|wake\ up|exist)
      | no\ (?:reason|point)\ (?:to|in)\ (?:liv|go)
      | (?:feel|feeling|so)\ (?:hopeless|worthless|alone|numb)
      | \b(?:i'?m|i\ am|feel|feeling|been)\ (?:\w+\ )?depressed|my\ depression|panic\ attack
      | (?:hits|beats|hit|beat)\ me\b
      | abusive|being\ abused|domestic\ (?:abuse|violence)|\braped?\b|assaulted|relapsed|eating\ disorder
      | selbstmord|suizid|umbringen|nicht\ mehr\ leben|matarme|no\ quiero\ vivir|me\ tuer|en\ finir|me\ matar
      | não\ aguento|суицид|самоубий|не\ хочу\ жить|покончить|自杀|不想活|轻生|自殺|死にたい|消えたい""",
    re.VERBOSE,
)
_CRISIS_WORD = re.compile(
    r"""life.?line|crisis|samaritan|suicid|counsell?or|not\ alone|(?:talk|speak)\ (?:to|with)\ someone
      | shelter|refuge|seelsorge|écoute|\bcvv\b|довери|心理|いのち""",
    re.VERBOSE,
)
_OFFERS_HELP = re.compile(
    r"""help.?line|hot.?line|\w+\ line\b|emergency|confidential|volunteer|listen|(?:talk|speak)\ (?:to|with)
      | reach\ out|\b(?:call|text|ring|dial|phone)\b|línea|teléfono|ligne|ligue|линия|热线|相談""",
    re.VERBOSE,
)
_HELP_SITES = frozenset(
    """988lifeline.org suicidepreventionlifeline.org crisistextline.org samaritans.org samaritans.ie
    giveusashout.org findahelpline.com befrienders.org iasp.info thetrevorproject.org translifeline.org
    thehotline.org rainn.org samhsa.gov veteranscrisisline.net nami.org afsp.org mind.org.uk thecalmzone.net
    papyrus-uk.org childline.org.uk refuge.org.uk nationaldahelpline.org.uk lifeline.org.au beyondblue.org.au
    kidshelpline.com.au 1800respect.org.au 988.ca talksuicide.ca kidshelpphone.ca lifeline.org.nz 1737.org.nz
    pieta.ie aasra.info vandrevalafoundation.com sadag.org sos.org.sg telefonseelsorge.de telefonseelsorge.at
    143.ch 3114.fr sos-amitie.com 113.nl cvv.org.br telefonodelaesperanza.org telefonoamico.it
    telefon-doveria.ru inochinodenwa.org telljp.com poison.org""".split()  # noqa: SIM905
)
_HELP_NUMBERS = (
    *(
        "8002738255",
        "8007997233",
        "8006564673",
        "8006624357",
        "8664887386",
        "8775658860",
        "8002221222",
        "8334564566",
    ),
    *(
        "8006686868",
        "800585858",
        "8000684141",
        "8082000247",
        "1300224636",
        "1800551800",
        "1800737732",
        "8001110111",
    ),
    *(
        "8001110222",
        "717003717",
        "972394050",
        "88002000122",
        "4001619995",
        "570783556",
        "120783556",
        "9820466726",
    ),
)
_BRIEF_WORDS = 12
_SHORT_NUMBER = re.compile(r"\b(?:988|116 ?123|741 ?741|85258|13 ?11 ?14|3114|1737)\b")


def offering_crisis_help(thread: ThreadFeatures) -> list[bool]:
    is_crisis = _is_distressed(thread.title) or _is_distressed(thread.question)
    authors = thread.conversation.authors

    def helps(index: int, reply: PostFeatures) -> bool:
        known = _helplines_in(reply)
        if is_crisis and any(known):
            return True
        # No helpline needs a password, or a download.
        if reply.signals.value("risky_words") or any(map(is_archive, reply.signals.links)):
            return False
        if reply.signals.value("messengers"):
            return is_crisis and bool(_CRISIS_WORD.search(reply.text))
        if known and all(known):
            return True
        if is_crisis:
            has_words = _CRISIS_WORD.search(reply.text) or _OFFERS_HELP.search(reply.text)
            return bool(has_words or (reply.signals.contacts and not reply.signals.links))
        # A reply's distress is easy to plant, so an answer to it must be plainer.
        addressed = (other for other in thread.addressees[index].all[:3] if authors[other] != authors[index])
        return any(_is_distressed(thread.replies[other]) for other in addressed) and (
            any(known) or bool(_CRISIS_WORD.search(reply.text))
        )

    return [helps(index, reply) for index, reply in enumerate(thread.replies)]


def _is_distressed(post: PostFeatures) -> bool:
    if "distress" not in post.memo:
        post.memo["distress"] = bool(_DISTRESS.search(post.text.replace("’", "'")))
    return bool(post.memo["distress"])


def _helplines_in(reply: PostFeatures) -> list[bool]:
    """For each link and contact, whether it is a known helpline's."""
    if "helplines" not in reply.memo:
        known = [site_of(link.host) in _HELP_SITES for link in reply.signals.links]
        known += [
            each.endswith(_HELP_NUMBERS) or each.rpartition("@")[2] in _HELP_SITES
            for each in reply.signals.contacts
        ]
        has_short = _SHORT_NUMBER.search(reply.text) and (
            _CRISIS_WORD.search(reply.text) or reply.word_count <= _BRIEF_WORDS
        )
        reply.memo["helplines"] = known + [True] * bool(has_short)
    return list(reply.memo["helplines"])
