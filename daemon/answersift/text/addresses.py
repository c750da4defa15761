"""Finds web addresses, phone numbers and other ways to reach someone, however they are spelled."""

import re
from typing import NamedTuple

from answersift.text.document import Link
from answersift.text.words import plain_letters

# Endings that are seldom a file's or a method's, so that a bare name with one is an address.
_ENDINGS = (
    "com|org|net|info|biz|io|co|edu|gov|xyz|example|ru|de|uk|fr|cn|online|shop|site|club|vip|ly|gg|tk|icu"
)
# Chinese and Japanese put no space around an address or a number, so their letters and stops end one.
_STOPS = r"\s<>\"\[\]()\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_LETTER = "A-Za-z0-9_"
ADDRESS = re.compile(
    rf"(?:(?i:https?|ftp)://|www\.)[^{_STOPS}]*[^{_STOPS}.,;:!?'*`]"
    rf"|(?<![{_LETTER}.@/-])(?:[{_LETTER}-]{{2,63}}(?:\.[{_LETTER}-]{{1,63}}){{0,3}}\.(?:{_ENDINGS}|COM|Com)|t\.me|wa\.me)"
    rf"(?:\.[a-z]{{2}})?(?![{_LETTER}@(]|\.[{_LETTER}])(?:/[^{_STOPS}]*[{_LETTER}/])?"
)
_MAY_HOLD_ADDRESS = re.compile(r"\.(?:[a-z]{2}|C[Oo]|(?<=www\.))|://")
_SPELLED_DOT = re.compile(
    rf"""(?<=\w)(?: \ ?[(\[{{]\ ?(?:dot|\.|punkt|punto|точка)\ ?[)\]}}]\ ?(?=\w)
                  | \ (?:d[o0]t|\.)\ (?=(?:{_ENDINGS})\b)(?<!\ the\ dot\ )(?<!\ a\ dot\ )(?!de\b|uk\b|site\b
      | shop\b) )""",
    re.VERBOSE | re.IGNORECASE,
)
_REJOINED = re.compile(r"(?<![\w\0-])[\w-]{2,63}(?:\0[\w-]{2,63}){1,3}")
_PHONE = re.compile(
    rf"(?:(?<![{_LETTER}.:/#=-])|(?<=tel:)|(?<=call[:-])|(?<=phone:))\+?\(?\d(?:[^\w\n,:;/]{{0,3}}\d){{7,13}}(?![{_LETTER}/:]|\.\d)"
)
_NOT_A_PHONE = re.compile(
    r"(?:19|20)\d\d ?[-.] ?\d\d|\d\d?[-.]\d\d?[-.]\d{4}$|\d{1,3}(?:\.\d{1,3}){3}$|\d+\.\d+$|\d+00 ?- ?\d+00$"
)
_EMAIL = re.compile(
    r"(?<![\w.-])[\w.-]{2,40}(?:@| ?[(\[]at[)\]] ?| @ )[\w-]{2,40}(?:\.| ?[(\[]?dot[)\]]? ?)[a-z]{2,}"
)
_MESSENGER = re.compile(
    r"\b(?:what'?s ?app|telegram|wechat|t\.me|wa\.me|dm me|inbox me|toll.free"
    r"|телеграм|в лс|в личку)|微信|加qq"
)


class Contacts(NamedTuple):
    phones: list[str]
    emails: list[str]
    messengers: list[str]


def may_hold_address(text: str) -> bool:
    return bool(_MAY_HOLD_ADDRESS.search(text))


def links_in(text: str) -> list[Link]:
    """A spelled-out address, such as "name (dot) net", has its first word as its anchor."""
    text = plain_letters(text)
    links = [Link(address, "") for address in ADDRESS.findall(text)] if may_hold_address(text) else []
    if _SPELLED_DOT.search(text):
        names = _REJOINED.findall(_SPELLED_DOT.sub("\0", text))
        links += [Link(name.replace("\0", "."), name.partition("\0")[0]) for name in names]
    return links


def spells_out_address(text: str) -> bool:
    return bool(_SPELLED_DOT.search(text))


def contacts_in(text: str) -> Contacts:
    lowered = plain_letters(text).lower()
    phones = [found for found in _PHONE.findall(lowered) if not _NOT_A_PHONE.match(found)]
    emails = _EMAIL.findall(lowered) if "@" in lowered or "at)" in lowered or "at]" in lowered else []
    return Contacts(phones, emails, _MESSENGER.findall(lowered))


def digits_of(phone: str) -> str:
    return "".join(filter(str.isdigit, phone))


def site_of(host: str) -> str:
    """The name that a site's hosts share: example.org for forum.example.org, and example.co.uk likewise."""
    labels = host.rstrip(".").split(".")
    has_long_ending = len(labels) > 2 and len(labels[-1]) == 2 and len(labels[-2]) <= 3
    return ".".join(labels[-3:] if has_long_ending else labels[-2:])
