"""The XML of SemEval-2016 and 2017 Task 3, with its relevance labels."""

from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element

from answersift.formats.errors import ThreadError
from answersift.formats.thread import Post, Thread
from answersift.importing.imported import Imported, Labels, Unreadable, attempt
from answersift.importing.xml_stream import elements

_LABELS = {
    "Good": Labels(good=True),
    "PotentiallyUseful": Labels(good=False, partly_useful=True),
    "Bad": Labels(good=False),
}
# Everybody who was not signed in shares this name, and one id that differs from file to file.
_ANONYMOUS = "anonymous"


def read_semeval(file: IO[bytes], source: str) -> Iterator[Imported | Unreadable]:
    for count, element in enumerate(elements(file, "Thread"), 1):
        yield attempt(f"{source}, thread {count}", _thread, element)


def _thread(element: Element) -> Imported:
    question = element.find("RelQuestion")
    if question is None:
        raise ThreadError("A SemEval `Thread` needs a `RelQuestion`.")
    comments = element.findall("RelComment")
    replies = [_post(comment, "RELC", "RelCText") for comment in comments]
    labels: dict[str, object] = {
        reply.id: _LABELS[grade]
        for reply, comment in zip(replies, comments, strict=True)
        if (grade := comment.get("RELC_RELEVANCE2RELQ")) in _LABELS
    }
    thread = Thread(_post(question, "RELQ", "RelQBody"), replies, title=question.findtext("RelQSubject"))
    return Imported(thread, "semeval", written_labels=labels)


def _post(element: Element, prefix: str, text_tag: str) -> Post:
    if not (post_id := element.get(f"{prefix}_ID")):
        raise ThreadError(f"A SemEval `{element.tag}` needs a `{prefix}_ID`.")
    is_anonymous = element.get(f"{prefix}_USERNAME") == _ANONYMOUS
    return Post(
        post_id,
        text=element.findtext(text_tag) or "",
        author=None if is_anonymous else element.get(f"{prefix}_USERID"),
        created=element.get(f"{prefix}_DATE"),
    )
