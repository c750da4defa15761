"""Whether a passage sounds like someone asking or someone answering.

This only places the cuts where a paste has no bylines; finding questions is the analyzer's job.
"""

import re

_PASSAGE = 1_500
_ASKING = re.compile(
    r"\b(?:i(?:['’]?m| am|['’]ve been| have been| was) (?:trying|looking|wondering|planning|having|getting"
    r"|stuck|new|not sure|confused|unable|thinking)"
    r"|i (?:need|want|wonder|can['’]?t|cannot|keep getting|get (?:an?|the|this) )"
    r"|(?:would|['’]d) (?:like|love) to (?:know|ask|hear)|(?:['’]ve|i have|i|already) tried"
    r"|(?:can|do|should|could|am|would) (?:i|we)|(?:does|can|has|could) (?:any|some)(?:one|body)"
    r"|any (?:ideas?|advice|help|tips|suggestions?|recommendations?|thoughts)|please (?:help|advise|suggest)"
    r"|in advance|my question|my (?:\w+ ){1,3}(?:won['’]t|doesn['’]t|isn['’]t|keeps|stopped))\b",
    re.IGNORECASE,
)
_ANSWERING = re.compile(
    r"\b(?:you(?:['’]ll| will)? (?:can|could|should|need|must|may|might|have to|want)|your"
    r"|(?:have|did|are) you|i(?:['’]d| would)? (?:recommend|suggest)|hope (?:this|that|it) helps"
    r"|work(?:s|ed) for me|make sure|(?:had|have) the same)\b"
    r"|(?:^|[.!] )(?:yes|no|try|use|run|check|just|go|take|add|set|install|put|call|buy|get)\b",
    re.IGNORECASE | re.MULTILINE,
)
_QUESTION = re.compile(r"[?？؟](?!\w)|\A(?:how|what|why|which|where) (?:to|do|does|can|is|are)\b", re.I)


def asks(text: str) -> int:
    """Above zero for an asker's voice, below it for an answerer's, zero where nothing tells."""
    if len(text) > 2 * _PASSAGE:
        text = f"{text[:_PASSAGE]}\n{text[-_PASSAGE:]}"
    cues = len(_ASKING.findall(text)) - len(_ANSWERING.findall(text))
    return 2 * cues + bool(_QUESTION.search(text))
