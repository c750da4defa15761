"""Small model-written exports, each in the shape that its platform documents."""

import html

QUESTION = "Why does my kettle trip the fuse?"
ANSWER = "Descale it & let the base dry."


def discourse_post(number, text, **fields):
    return {
        "id": 900 + number,
        "post_number": number,
        "post_type": 1,
        "username": f"user{number}",
        "created_at": f"2026-03-0{number}T10:00:00.000Z",
        "cooked": f"<p>{text}</p>",
        "score": 55.2,
        "actions_summary": [],
        "reply_to_post_number": None,
        **fields,
    }


DISCOURSE = {
    "post_stream": {
        "posts": [
            discourse_post(1, QUESTION),
            discourse_post(2, "Staff only.", post_type=4),
            discourse_post(
                3,
                "Descale it.",
                staff=True,
                accepted_answer=True,
                actions_summary=[{"id": 2, "count": 4}, {"id": 3, "can_act": True}],
            ),
            discourse_post(4, "That did it.", reply_to_post_number=3),
            discourse_post(5, "", post_type=3, action_code="autoclosed.enabled"),
        ],
        "stream": [901, 902, 903, 904, 905],
    },
    "id": 77,
    "title": "[Solved] Kettle",
}

API_QUESTION = {
    "question_id": 10,
    "title": "Why won&#39;t it boil?",
    "link": "https://diy.example/questions/10",
    "body": f"<p>{QUESTION}</p>",
    "owner": {"user_id": 1, "reputation": 11, "display_name": "Mei"},
    "creation_date": 1_770_000_000,
    "score": 2,
    "answer_count": 2,
    "answers": [
        {
            "answer_id": 12,
            "question_id": 10,
            "body_markdown": html.escape(ANSWER),
            "owner": {"user_type": "does_not_exist", "display_name": "user7"},
            "creation_date": 1_770_000_900,
            "score": 5,
            "is_accepted": True,
            "comments": [{"comment_id": 11, "body": "It worked.", "owner": {"user_id": 1}, "score": 0}],
        },
        {"answer_id": 11, "body": "<p>Buy another.</p>", "creation_date": 1_770_000_300, "score": -1},
    ],
}
API_RESPONSE = {"items": [API_QUESTION], "has_more": False, "quota_max": 300, "quota_remaining": 299}


def table(name, *rows):
    lines = (" ".join(f'{key}="{html.escape(str(value))}"' for key, value in row.items()) for row in rows)
    body = "".join(f"  <row {line} />\r\n" for line in lines)
    prologue = '\ufeff<?xml version="1.0" encoding="utf-8"?>\r\n<!-- <terms> -->\r\n'
    return f"{prologue}<{name}>\r\n{body}</{name}>".encode()


DUMP = {
    "Posts.xml": table(
        "posts",
        {"Id": 1, "PostTypeId": 1, "AcceptedAnswerId": 10, "Title": "Kettle", "Body": QUESTION, "Score": 2},
        {"Id": 2, "PostTypeId": 1, "Body": "Is tea a soup?", "OwnerDisplayName": "gone"},
        {"Id": 3, "PostTypeId": 5, "Body": "A tag's wiki."},
        {"Id": 4, "PostTypeId": 2, "ParentId": 99, "Body": "Its question was deleted."},
        {"Id": 9, "PostTypeId": 2, "ParentId": 1, "Body": "Buy another."},
        {"Id": 10, "PostTypeId": 2, "ParentId": 1, "Body": "<p>Descale it.</p>", "OwnerUserId": 7},
        {"Id": 1000000001, "PostTypeId": 1, "Body": "Made up."},
        {"Id": 1000000010, "PostTypeId": 2, "ParentId": 1000000001, "Body": "Made up too."},
    ),
    "Users.xml": table("users", {"Id": 7, "Reputation": 310}),
    "Comments.xml": table("comments", {"Id": 1, "PostId": 10, "Text": "Works <3", "UserId": 5, "Score": 2}),
    "Votes.xml": table("votes", {"Id": 1, "PostId": 10}),
}


def listing(*children):
    return {"kind": "Listing", "data": {"after": None, "children": list(children)}}


def reddit_comment(name, parent, text, **fields):
    markup = html.escape(f'<div class="md"><p>{html.escape(text)}</p></div>', quote=False)
    data = {"id": name, "parent_id": parent, "author": "li", "body": html.escape(text), "body_html": markup}
    return {"kind": "t1", "data": {**data, "score": 3, "created_utc": 1770000300.0, "replies": "", **fields}}


def reddit_post(**fields):
    data = {
        "id": "p",
        "title": "Tea &amp; fuses",
        "selftext": QUESTION,
        "selftext_html": None,
        "author": "mei",
    }
    return {"kind": "t3", "data": {**data, "domain": "self.tea", "permalink": "/r/tea/comments/p/", **fields}}


REDDIT = [
    listing(reddit_post()),
    listing(
        reddit_comment("a", "t3_p", ANSWER, replies=listing(reddit_comment("b", "t1_a", "Use <b>"))),
        reddit_comment(
            "c", "t3_p", "Be kind.", author="[deleted]", distinguished="moderator", score_hidden=True
        ),
    ),
]

GITHUB = {
    "author": {"id": "U_1", "is_bot": False, "login": "mei", "name": "Mei"},
    "body": QUESTION,
    "comments": [
        {
            "id": "IC_1",
            "author": {"login": "li"},
            "authorAssociation": "MEMBER",
            "body": ANSWER,
            "createdAt": "2026-03-02T10:00:00Z",
            "reactionGroups": [
                {"content": "THUMBS_UP", "users": {"totalCount": 3}},
                {"content": "CONFUSED", "users": {"totalCount": 9}},
            ],
        },
        {"id": "IC_2", "author": None, "authorAssociation": "NONE", "body": "+1", "reactionGroups": []},
    ],
    "labels": [{"name": "bug"}],
    "number": 42,
    "title": "Kettle",
}

SEMEVAL = f"""<?xml version="1.0" encoding="iso-8859-1"?>
<xml version="1.0"><OrgQuestion><Thread THREAD_SEQUENCE="Q1">
<RelQuestion RELQ_ID="Q1" RELQ_DATE="2013-07-31 02:27:08" RELQ_USERID="U1" RELQ_USERNAME="mei">
<RelQSubject>Café kettle</RelQSubject><RelQBody>{QUESTION}</RelQBody></RelQuestion>
<RelComment RELC_ID="C1" RELC_USERID="U3" RELC_USERNAME="anonymous" RELC_RELEVANCE2RELQ="Good">
<RelCText>Descale it.</RelCText></RelComment>
<RelComment RELC_ID="C2" RELC_USERID="U2" RELC_RELEVANCE2RELQ="PotentiallyUseful"><RelCText/></RelComment>
<RelComment RELC_ID="C3" RELC_RELEVANCE2RELQ="Bad"><RelCText>Ha.</RelCText></RelComment>
<RelComment RELC_ID="C4" RELC_RELEVANCE2RELQ="?"><RelCText>Hm.</RelCText></RelComment>
</Thread></OrgQuestion></xml>""".encode("latin-1")
