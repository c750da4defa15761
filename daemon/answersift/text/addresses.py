"""Finds web addresses, phone numbers and other ways to reach someone, however they are spelled."""

import re
from collections.abc import Callable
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
_ADDRESS = re.compile(
    rf"(?:(?i:https?|ftp)://|www\.)[^{_STOPS}]*[^{_STOPS}.,;:!?'*`]"
    rf"|(?<![{_LETTER}.@/-])(?:[{_LETTER}-]{{2,63}}(?:\.[{_LETTER}-]{{1,63}}){{0,3}}\.(?:{_ENDINGS}|COM|Com)|t\.me|wa\.me)"
    rf"(?:\.[a-z]{{2}})?(?![{_LETTER}@(]|\.[{_LETTER}])(?:/[^{_STOPS}]*[{_LETTER}/])?"
)
# A pattern that opens with a condition is tried at every character, so each has a quick `_MAY_` test first.
_MAY_HOLD_ADDRESS = re.compile(r"\.(?:[a-z]{2}|C[Oo]|(?<=www\.))|://")
_SPELLED_DOT = re.compile(
    rf"""(?<=\w)(?: \ ?[(\[{{]\ ?(?:dot|\.|punkt|punto|точка)\ ?[)\]}}]\ ?(?=\w)
                  | \ (?:d[o0]t|\.)\ (?=(?:{_ENDINGS})\b)(?<!\ the\ dot\ )(?<!\ a\ dot\ )(?!de\b|uk\b|site\b
      | shop\b) )""",
    re.VERBOSE | re.IGNORECASE,
)
_MAY_SPELL_DOT = re.compile(r"[ (\[{](?:d[o0]t|\.|pun|точ)", re.IGNORECASE)
_REJOINED = re.compile(r"(?<![\w\0-])[\w-]{2,63}(?:\0[\w-]{2,63}){1,3}")
_NEXT_DIGIT = r"(?:[^\w\n,:;/]{0,3}\d)"
_MAY_HOLD_PHONE = re.compile(rf"\d{_NEXT_DIGIT}{{7}}")
_PHONE = re.compile(
    rf"(?:(?<![{_LETTER}.:/#=-])|(?<=tel:)|(?<=call[:-])|(?<=phone:))\+?\(?\d{_NEXT_DIGIT}{{7,13}}"
    rf"(?![{_LETTER}/:]|\.\d)"
)
_NOT_A_PHONE = re.compile(
    r"(?:19|20)\d\d ?[-.] ?\d\d|\d\d?[-.]\d\d?[-.]\d{4}$|\d{1,3}(?:\.\d{1,3}){3}$|\d+\.\d+$|\d+00 ?- ?\d+00$"
)
_EMAIL = re.compile(
    r"(?<![\w.-])[\w.-]{2,40}(?:@| ?[(\[]at[)\]] ?| @ )[\w-]{2,40}(?:\.| ?[(\[]?dot[)\]]? ?)[a-z]{2,}"
)
_SPACED_MESSENGERS = (
    r"what'?s ?app|telegram|wechat|t\.me|wa\.me|dm me|inbox me|toll.free|телеграм|в лс|в личку"
)
_UNSPACED_MESSENGERS = "微信|加qq"
_MAY_NAME_MESSENGER = re.compile(f"{_SPACED_MESSENGERS}|{_UNSPACED_MESSENGERS}")
_MESSENGER = re.compile(rf"\b(?:{_SPACED_MESSENGERS})|{_UNSPACED_MESSENGERS}")


class Contacts(NamedTuple):
    phones: list[str]
    emails: list[str]
    messengers: list[str]


def replace_addresses(text: str, replacement: str | Callable[[re.Match[str]], str]) -> str:
    if not _MAY_HOLD_ADDRESS.search(text):
        return text
    return " ".join(
        [_ADDRESS.sub(replacement, word) if "." in word or ":" in word else word for word in text.split(" ")]
    )


def links_in(text: str) -> list[Link]:
    """A spelled-out address, such as "name (dot) net", has its first word as its anchor."""
    text = plain_letters(text)
    words = filter(_MAY_HOLD_ADDRESS.search, text.split()) if _MAY_HOLD_ADDRESS.search(text) else ()
    links = [Link(address, "") for word in words for address in _ADDRESS.findall(word)]
    if spells_out_address(text):
        names = _REJOINED.findall(_SPELLED_DOT.sub("\0", text))
        links += [Link(name.replace("\0", "."), name.partition("\0")[0]) for name in names]
    return links


def spells_out_address(text: str) -> bool:
    return bool(_MAY_SPELL_DOT.search(text) and _SPELLED_DOT.search(text))


def contacts_in(text: str) -> Contacts:
    lowered = plain_letters(text).lower()
    numbers = _PHONE.findall(lowered) if _MAY_HOLD_PHONE.search(lowered) else []
    phones = [found for found in numbers if not _NOT_A_PHONE.match(found)]
    emails = _EMAIL.findall(lowered) if "@" in lowered or "at)" in lowered or "at]" in lowered else []
    messengers = _MESSENGER.findall(lowered) if _MAY_NAME_MESSENGER.search(lowered) else []
    return Contacts(phones, emails, messengers)


def digits_of(phone: str) -> str:
    return "".join(filter(str.isdigit, phone))


def site_of(host: str) -> str:
    """The name that a site's hosts share: example.org for forum.example.org, and example.co.uk likewise."""
    labels = host.rstrip(".").split(".")
    has_long_ending = len(labels) > 2 and len(labels[-1]) == 2 and len(labels[-2]) <= 3
    return ".".join(labels[-3:] if has_long_ending else labels[-2:])
