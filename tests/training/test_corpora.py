import json
import tarfile

import pytest

from answersift.formats.errors import ThreadError
from answersift_training.corpora.own import read_own
from answersift_training.corpora.stackexchange import read_api_archive

THREAD = {
    "question": {"id": "q", "text": "Which glue holds on oak?"},
    "answers": [
        {"id": "a", "text": "Plain wood glue.", "labels": {"good": True}},
        {"id": "b", "text": "Cheap pills here", "labels": {"good": False, "spam": True}},
        {"id": "c", "text": "Following."},
    ],
}
SEMEVAL = """<xml><Thread>
<RelQuestion RELQ_ID="Q1" RELQ_USERID="U7" RELQ_DATE="2013-05-02 19:43:00">
<RelQSubject>[Solved] Glue</RelQSubject><RelQBody>Which holds on oak?</RelQBody></RelQuestion>
<RelComment RELC_ID="C1" RELC_USERID="U2" RELC_USERNAME="anonymous" RELC_RELEVANCE2RELQ="Good">
<RelCText>Wood glue.</RelCText></RelComment>
<RelComment RELC_ID="C2" RELC_USERID="U7" RELC_RELEVANCE2RELQ="PotentiallyUseful">
<RelCText>Thanks</RelCText></RelComment>
</Thread></xml>"""


def row(number, kind, **fields):
    attributes = " ".join(f'{name}="{value}"' for name, value in ({"Score": 1} | fields).items())
    return f'<row Id="{number}" PostTypeId="{kind}" CreationDate="2020-01-01T00:00:00" {attributes}/>'


def write_dump(folder, rows):
    (folder / "Posts.xml").write_text(f"<posts>{''.join(rows)}</posts>", encoding="utf-8-sig")


@pytest.mark.parametrize(
    "saved",
    ["{0}\n{0}\n", "\ufeff{0}\r\n\r\n{0}", "My labelled threads\n\n{0}\n{0}\n", "[{0},\n{0}]"],
    ids=["clean", "Windows", "title", "array"],
)
def test_labelled_threads_read_alike_however_they_were_saved(tmp_path, saved):
    (path := tmp_path / "threads.jsonl").write_bytes(saved.format(json.dumps(THREAD)).encode())
    assert [(item.good, item.spam) for item in read_own(path)] == [({"a": 1, "b": 0}, {"b": True})] * 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (json.dumps(THREAD | {"format": 2}), "newer AnswerSift"),
        (json.dumps(THREAD).replace('"spam"', '"spma"'), "spma"),
        (json.dumps(THREAD).replace('"good": true', '"good": "very"'), "good"),
        ('{"answers": []}', "question"),
        ('{"question": {"id": ', "JSON"),
    ],
)
def test_a_mistake_is_named_by_line(tmp_path, line, cause):
    (path := tmp_path / "threads.jsonl").write_text(f"{json.dumps(THREAD)}\n{line}\n")
    with pytest.raises(ThreadError, match=f"line 2: .*{cause}"):
        list(read_own(path))


def test_semeval_xml(tmp_path):
    (path := tmp_path / "forum.XML").write_text(SEMEVAL)
    [item] = read_own(path)
    assert (item.thread.title, item.good) == ("Glue", {"C1": 1, "C2": 0.25})
    assert [post.author for post in item.thread.posts] == ["U7", None, "U7"]


def test_a_dump_joins_answers_to_distant_questions(tmp_path):
    write_dump(
        tmp_path,
        [
            row(1, 1, Title="Glue", AcceptedAnswerId=5),
            row(2, 1, Title="Unanswered"),
            row(3, 2, ParentId=1, Score=-2),
            row(4, 2, ParentId=99),
            row(5, 2, ParentId=1, OwnerUserId=8, Body="&lt;p&gt;Wood glue&lt;/p&gt;"),
            row(6, 5),
        ],
    )
    (tmp_path / "Users.xml").write_text('<users><row Id="8" Reputation="310"/></users>')
    [item] = read_own(tmp_path)
    assert [(post.id, post.score, post.accepted, post.reputation) for post in item.thread.replies] == [
        ("3", -2, False, None),
        ("5", 1, True, 310),
    ]
    assert item.thread.replies[1].html == "<p>Wood glue</p>"
    assert {(post.score, post.accepted, post.reputation) for post in item.blind().posts} == {(None,) * 3}


def test_stack_overflow_threads_come_in_posting_order_without_an_address(tmp_path):
    comments = [{"comment_id": n, "body": "Nice", "creation_date": n} for n in (9, 8)]
    answers = [{"answer_id": n, "body": "Glue", "creation_date": n, "comments": []} for n in (3, 2)]
    answers[0]["comments"] = comments
    question = {"question_id": 1, "body": "Which?", "link": "https://stackoverflow.example/q/1"}
    with tarfile.open(archive := tmp_path / "java.tar.xz", "w:xz") as packed:
        for number, given in ((2500, answers), (2501, answers), (2502, [])):
            (path := tmp_path / f"thread_{number}.json").write_text(json.dumps(question | {"answers": given}))
            packed.add(path, path.name)
    famous, other = read_api_archive(archive)
    assert (famous.key, other.key, other.thread.url) == ("stackoverflow-famous/1", "stackoverflow/1", None)
    assert [post.id for post in other.thread.replies] == ["2", "3"]
    assert [comment.id for comment in other.thread.replies[1].comments] == ["c8", "c9"]


def test_damaged_xml_is_named(tmp_path):
    (path := tmp_path / "forum.xml").write_text(SEMEVAL[:200])
    with pytest.raises(ThreadError, match=r"forum\.xml: .*line"):
        list(read_own(path))
