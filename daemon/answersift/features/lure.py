"""Finds what a post wants its reader to click, call or do.

A fluent reply would drown it, so it is read alone.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from answersift.text.addresses import Contacts, contacts_in
from answersift.text.document import Document, Link
from answersift.text.segments import Segment, is_wordy
from answersift.text.words import plain_letters

_SAMPLE = 20_000
_MOST_MARKS = 3
_AROUND_A_MARK = 140
_SECRETS = "password|passphrase|pin|credentials|login details|card (?:number|details)"
# These only choose sentences for the encoder, which tells advice from a warning against it.
# Each is a choice of openings, and what follows any of them.
_RISKS = (
    ("seed|recovery|secret|backup|mnemonic", " (?:phrase|word|key)"),
    ("12|24|twelve", ".word"),
    ("private key|your seed", ""),
    ("your|ur", rf" (?:\w+ ){{0,2}}(?:{_SECRETS})"),
    ("verification|one.time|2fa|sms|security|digit", " code"),
    (r"otp(?<!\wotp)|your cvv|and cvv|av(?<!\wav)", r"\b"),
    ("anti.?virus|defender|smartscreen|gatekeeper|real.time protection|play protect", ""),
    (r"system32|syswow64|winsxs|c:\\windows|/system\b", ""),
    (r"rm -[rf]{2}\w? (?:--\S+ )?[/~]|mkfs(?<!\wmkfs)|of=/dev/|format c:", ""),
    ("passwort|contraseña|mot de passe|senha|пароль|сид.фраз|антивирус|antivírus", ""),
    ("助记词|密码|杀毒|パスワード|シードフレーズ", ""),
)
# The search is three times as fast where every alternative opens with a plain character.
_RISKY = re.compile("|".join(opening + rest for openings, rest in _RISKS for opening in openings.split("|")))
_FORBIDS = re.compile(
    r"\b(?:never|don'?t|not|shouldn't|won't|nobody|no one)(?: \w+){0,2} "
    r"(?:give|share|send|enter|type|tell|post|paste|reveal|ask|delete|remove|touch|disable|turn|switch)"
    r"(?: [\w']+){0,4} $"
)
_TAKES_IT_BACK = re.compile(
    r"\b(?:forget|hesitate|worry|afraid|but|except|unless|other than|until|without|else|only|if)\b"
)
_LONGEST_CLAUSE = 200


class Lure(NamedTuple):
    """`shown` is all the running text that is the post's own, wherever it stands. `text` may be empty."""

    shown: str
    links: list[Link]
    contacts: Contacts
    is_risky: bool
    text: str


def lure_of(document: Document, segments: Sequence[Segment]) -> Lure:
    blocks = [b for b in document.blocks if b.kind != "quote" and (b.kind != "code" or is_wordy(b.text))]
    shown = "\n".join(block.text for block in blocks)
    if len(shown) > _SAMPLE:
        shown = f"{shown[: _SAMPLE // 2]}\n{shown[-_SAMPLE // 2 :]}"
    links = [*document.links, *(link for block in blocks for link in block.links)]
    # Addresses in real code are no lure, unless they are dressed as links.
    links += [
        link
        for b in document.blocks
        if b.kind == "code"
        for link in b.links
        if link.anchor and link not in links[-50:]
    ]
    contacts = contacts_in(
        " ".join([shown, *(link.url for link in links[:50] if link.url.startswith("tel:"))])
    )
    links = [link for link in links if not link.url.startswith("tel:")]
    risks = _RISKY.findall(plain_letters(shown + document.text_of("code")[:_SAMPLE]).lower())
    chosen = list({link.host: link for link in links}.values())
    # A link is as easily dropped in at the end as at the start.
    chosen = chosen[: _MOST_MARKS - 1] + chosen[_MOST_MARKS - 1 :][-1:]
    marks = [*risks[:2], *(link.anchor or link.host for link in chosen), *(c[0] for c in contacts if c)]
    text = _around([mark.lower() for mark in marks if len(mark) > 1], segments)
    text = " ".join([text, *(link.url[:200] for link in chosen if link.host not in text.lower())]).strip()
    return Lure(shown, links, contacts, bool(risks), text)


def only_warns(text: str) -> bool:
    """Whether `text`, in lower case, speaks of something risky, and each time only to forbid it."""
    clauses = [clause for clause in re.split(r"[.!?,;]\s", text) if _RISKY.search(clause)]
    return bool(clauses) and all(
        len(clause) < _LONGEST_CLAUSE
        and _FORBIDS.search(_RISKY.split(clause)[0])
        and not _TAKES_IT_BACK.search(clause)
        for clause in clauses
    )


def _around(marks: list[str], segments: Sequence[Segment]) -> str:
    pieces = []
    for index, segment in enumerate(segments):
        if not marks:
            break
        lowered = plain_letters(segment.text[:_SAMPLE]).lower() if segment.kind != "quote" else ""
        if found := [mark for mark in marks if mark in lowered]:
            marks = [mark for mark in marks if mark not in found]
            place = lowered.index(found[0])
            piece = segment.text[max(place - _AROUND_A_MARK, 0) : place + len(found[0]) + _AROUND_A_MARK]
            # A bare command or address means what the sentence before it says.
            if index and len(piece.split()) < 6 and segments[index - 1].kind == "prose":
                pieces.append(segments[index - 1].text[-_AROUND_A_MARK:])
            pieces.append(piece)
    return " ".join(piece.strip() for piece in dict.fromkeys(pieces))
