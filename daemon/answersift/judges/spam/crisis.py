"""Recognises crisis help. It rests on what a spammer cannot claim: known helplines, or someone else's distress."""

import re

from answersift.features.post import PostFeatures
from answersift.features.thread import ThreadFeatures
from answersift.text.addresses import site_of

_DISTRESS = re.compile(
    r"""suicid|kill(?:ing)?\ (?:my|him|her|them)sel|end(?:ing)?\ (?:it\ all|(?:my|his|her)\ life)|take\ my\ (?:own\ )?life
      | want(?:s|ed)?\ to\ (?:die|disappear)|wanna\ die|self.?harm|(?:hurt|harm|cutt?)(?:ing)?\ (?:my|him|her)self|overdos
      | (?:can'?t|cannot)\ (?:cope|go\ on|keep\ going|take\ (?:it|this)\ any|do\ this\ any)|better\ off\ (?:dead|without\ me)
      | (?:n't|not)\ want\ to\ (?:live|be\ here|be\ alive|wake\ up|exist)|no\ (?:reason|point)\ (?:to|in)\ (?:liv|go)
      | (?:feel|feeling|so)\ (?:hopeless|worthless|alone|numb)|depress(?:ed|ion)|panic\ attack|(?:hits|beats|hit|beat)\ me\b
      | abusive|being\ abused|domestic\ (?:abuse|violence)|\braped?\b|assaulted|relapsed|eating\ disorder
      | selbstmord|suizid|umbringen|nicht\ mehr\ leben|matarme|no\ quiero\ vivir|me\ tuer|en\ finir|me\ matar|não\ aguento
      | суицид|самоубий|не\ хочу\ жить|покончить|自杀|不想活|轻生|自殺|死にたい|消えたい""",
    re.VERBOSE,
)
_OFFERS_HELP = re.compile(
    r"""help.?line|hot.?line|life.?line|\w+\ line\b|crisis|samaritan|suicid|emergency|counsel|confidential|volunteer|not\ alone
      | (?:talk|speak)\ (?:to|with)\ (?:some|a\ )|listen|\b(?:call|text|ring|dial|phone)\b|reach\ out|shelter|refuge
      | seelsorge|línea|teléfono|ligne|écoute|\bcvv\b|ligue|довери|линия|热线|いのち|相談""",
    re.VERBOSE,
)
_HELP_SITES = frozenset(
    """988lifeline.org suicidepreventionlifeline.org crisistextline.org samaritans.org samaritans.ie giveusashout.org
    findahelpline.com befrienders.org iasp.info thetrevorproject.org translifeline.org thehotline.org rainn.org
    samhsa.gov veteranscrisisline.net nami.org afsp.org mind.org.uk thecalmzone.net papyrus-uk.org childline.org.uk
    refuge.org.uk nationaldahelpline.org.uk lifeline.org.au beyondblue.org.au kidshelpline.com.au 1800respect.org.au
    988.ca talksuicide.ca kidshelpphone.ca lifeline.org.nz 1737.org.nz pieta.ie aasra.info vandrevalafoundation.com
    sadag.org sos.org.sg telefonseelsorge.de telefonseelsorge.at 143.ch 3114.fr sos-amitie.com 113.nl cvv.org.br
    telefonodelaesperanza.org telefonoamico.it telefon-doveria.ru inochinodenwa.org telljp.com poison.org""".split()  # noqa: SIM905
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
_SHORT_NUMBER = re.compile(r"\b(?:988|116 ?123|741 ?741|85258|13 ?11 ?14|3114|1737)\b")


def offering_crisis_help(thread: ThreadFeatures) -> list[bool]:
    is_crisis = bool(_DISTRESS.search(f"{thread.title.text} {thread.question.text}".replace("’", "'")))

    def answers_distress(index: int) -> bool:
        """Of the opening post, or of another author's reply that this one addresses."""
        return is_crisis or any(
            _DISTRESS.search(thread.replies[other].text)
            for other in thread.addressees[index].all[:3]
            if thread.conversation.authors[other] != thread.conversation.authors[index]
        )

    return [
        _gives_only_helplines(reply) or (answers_distress(index) and _may_help(reply))
        for index, reply in enumerate(thread.replies)
    ]


def _helplines_in(reply: PostFeatures) -> list[bool]:
    """For each link and contact, whether it is a known helpline's."""
    known = [site_of(link.host) in _HELP_SITES for link in reply.signals.links]
    known += [
        each.endswith(_HELP_NUMBERS) or each.rpartition("@")[2] in _HELP_SITES
        for each in reply.signals.contacts
    ]
    return known + [True] * bool(_SHORT_NUMBER.search(reply.text) and _OFFERS_HELP.search(reply.text))


def _gives_only_helplines(reply: PostFeatures) -> bool:
    return bool(known := _helplines_in(reply)) and all(known) and not reply.signals.value("messengers")


def _may_help(reply: PostFeatures) -> bool:
    return (
        any(_helplines_in(reply))
        or bool(_OFFERS_HELP.search(reply.text))
        or (
            bool(reply.signals.contacts) and not reply.signals.links and not reply.signals.value("messengers")
        )
    )
