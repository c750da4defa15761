"""Chooses the tokens of a post that the encoder reads, since its time grows with their number."""

import re

import numpy as np
from tokenizers import CompiledTokenizer

from answersift.inference.arrays import Floats
from answersift.text.document import Block, Document, Link
from answersift.text.words import plain_letters

QUESTION_TOKENS = 88
REPLY_TOKENS = 128
SENTENCE_TOKENS = 64

_START, _END = 101, 102
_PITCH_TOKENS = 40
_CODE_CHARACTERS = 160
_QUOTE_CHARACTERS = 120
_CHARACTERS_A_TOKEN = 10
# Lower ids are punctuation and the commonest words, which say nothing of a topic.
_FIRST_TOPIC_TOKEN = 2200
_ADDRESS = re.compile(r"(?:https?://|www\.)[^\s)\]]+")
_PATH_WORD = re.compile(r"(?<![A-Za-z0-9])[A-Za-z]{3,20}(?![A-Za-z0-9])")
_NAME = re.compile(r"[A-Za-z_]\w+")
_REPEATS = re.compile(r"([^\w\s])\1{2,}")


def tokens_of(tokenizer: CompiledTokenizer, text: str) -> list[int]:
    # Typed text must not pass for the encoder's own [SEP] and [CLS], which are upper-case.
    ids: list[int] = tokenizer.encode(plain_letters(text).lower(), add_special_tokens=False).ids
    return ids


def sentence_tokens(tokenizer: CompiledTokenizer, text: str, budget: int = SENTENCE_TOKENS) -> list[int]:
    return _framed(tokens_of(tokenizer, _ends_of(text, budget * _CHARACTERS_A_TOKEN)), budget)


def pitch_tokens(tokenizer: CompiledTokenizer, text: str) -> list[int]:
    return sentence_tokens(tokenizer, _tidy(text), _PITCH_TOKENS)


def question_tokens(tokenizer: CompiledTokenizer, title: str, document: Document) -> list[int]:
    """The title, then the start and the end of the post, where people put what they ask."""
    text = _ends_of(f"{title} {_text_of(document)}", QUESTION_TOKENS * _CHARACTERS_A_TOKEN)
    return _framed(tokens_of(tokenizer, text), QUESTION_TOKENS)


def reply_tokens(tokenizer: CompiledTokenizer, document: Document, budget: int = REPLY_TOKENS) -> list[int]:
    """Of a long reply: its start, its end, and the stretch between that holds most topic words."""
    ids = tokens_of(tokenizer, _ends_of(_text_of(document), budget * _CHARACTERS_A_TOKEN))
    if len(ids) > budget:
        head, window, tail = budget * 9 // 16, budget * 4 // 16, budget * 3 // 16
        middle = ids[head:-tail]
        start = int(np.convolve(np.array(middle) >= _FIRST_TOPIC_TOKEN, np.ones(window), "valid").argmax())
        ids = ids[:head] + middle[start : start + window] + ids[-tail:]
    return _framed(ids, budget)


def token_set(tokens: list[int]) -> Floats:
    """A post's distinct tokens, padded with zeros to one length."""
    row, distinct = np.zeros(REPLY_TOKENS + 2, np.float32), sorted(set(tokens))
    row[: len(distinct)] = distinct
    return row


def _text_of(document: Document) -> str:
    text = " ".join(_summary(block) for block in document.blocks if block.kind != "signature")
    return text or "image" * bool(document.images)


def _summary(block: Block) -> str:
    if block.kind == "code":
        # Brackets and operators would use up the budget; the names carry the meaning.
        names = " ".join(dict.fromkeys(_NAME.findall(block.text[: 8 * _CODE_CHARACTERS])))
        return f"` {(names or block.text)[:_CODE_CHARACTERS]} `"
    if block.kind == "quote":
        return f'" {_tidy(block.text[:_QUOTE_CHARACTERS])} "'
    return _tidy(block.text)


def _tidy(text: str) -> str:
    if "://" in text or "www." in text:
        text = _ADDRESS.sub(_address_words, text)
    return _REPEATS.sub(r"\1\1", text)


def _address_words(found: re.Match[str]) -> str:
    host = Link(found[0], "").host
    path = found[0].lower().partition(host)[2] if host else ""
    return " ".join(["http", host, *_PATH_WORD.findall(path)[-5:]])


def _ends_of(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length * 3 // 4]} {text[-length // 4 :]}"


def _framed(ids: list[int], length: int) -> list[int]:
    kept = ids if len(ids) <= length else ids[: length * 3 // 4] + ids[-length // 4 :]
    return [_START, *kept, _END]
