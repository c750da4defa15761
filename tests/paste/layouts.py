"""Any posts, laid out as each kind of site gives them in plain text. The layouts are model-written."""

from pathlib import Path

from answersift.importing.paste import split_paste

COPIES = {
    path.stem: path.read_text(encoding="utf-8") for path in (Path(__file__).parent / "copies").iterdir()
}
TITLE = "Need some help"

# The page's top, the question, each reply, and the page's end.
_LAYOUTS = {
    "phpbb": (
        "Skip to content\nBoard index Help\n{title}\nPost Reply",
        None,
        "{name}\nPosts: 13\nJoined: Thu Aug 27, 2020 2:37 pm\nRe: {title}\nQuote\n"
        "Post by {name} » Mon Mar 04, 2024 1:{n:02} pm\n\n{text}\nTop",
        "Post Reply\nPowered by phpBB",
    ),
    "xenforo": (
        "Log in\nRegister\n{title}\nThread starter user1\nStart date Mar 4, 2024",
        None,
        "U\n{name}\nMember\nDec 17, 2023\n2\n0\nMar 4, 2024\n#{n}\n{text}\n",
        "You must log in or register to reply here.\nSimilar threads",
    ),
    "discourse": (
        "Skip to main content\nLog In\n{title}\nHelp\n",
        None,
        "{name}\nMar 2024\n{text}\n\n2 Likes\n",
        "Reply\nRelated topics\nRye starter smells odd\nJan 2023",
    ),
    "stackexchange": (
        "Log in\n{title}\nAsk Question\nAsked 2 years ago\nViewed 3k times",
        "3\n\n{text}\n\nbread\nShare\nImprove this question\nFollow\nasked Mar 4, 2024 at 13:02\n"
        "{name}\n113\n"
        "Add a comment\n2 Answers\nSorted by:\nHighest score (default)",
        "7\n\n{text}\n\nShare\nImprove this answer\nFollow\nanswered Mar 4, 2024 at 15:27\n{name}\n1\n"
        "Add a comment",
        "Your Answer\nHot Network Questions\nWhy is the sky blue?",
    ),
    "reddit": (
        "Skip to main content",
        "r/Help\n•\n5 hr. ago\n{name}\n\n{title}\n{text}\n\nUpvote\n12\n\nDownvote\n\n2\nGo to comments",
        "{name}\n•\n4h ago\n{text}\n\nUpvote\n3\n\nDownvote\n\nReply\n\nAward\n\nShare\n",
        "More posts you may like\nr/Baking\n•\n2 days ago\nMy first loaf",
    ),
    "reddit-old": (
        "Want to join? Log in or sign up in seconds.",
        "12\n{title} (self.Help)\nsubmitted 5 hours ago by {name}\n\n{text}\n\n2 commentssharesavehidereport",
        "[–]{name} 3 points 4 hours ago (0 children)\n{text}\n\npermalinkembedsavereportreply",
        "about blog",
    ),
    "hackernews": (
        "Hacker Newsnew | past | comments",
        "{title}\n12 points by {name} 4 hours ago | hide | past | favorite | 2 comments\n{text}\n",
        "{name} 3 hours ago | parent | next [–]\n\n{text}\nreply\n",
        "Guidelines | FAQ | Lists | API",
    ),
    "github": (
        "Skip to content\n{title} #56\nOpen",
        "{name}\nopened on Mar 4, 2024\n{text}\n\nActivity",
        "{name} commented on Mar 4, 2024\n{text}\n",
        "Sign up for free to join this conversation on GitHub. Already have an account?",
    ),
}
SITES = sorted(_LAYOUTS)


def copied(site, texts, *, to_the_end=True):
    """Without `to_the_end`, the selection stops where the last post's text does."""
    top, question, reply, end = _LAYOUTS[site]
    forms = [question or reply, *[reply] * (len(texts) - 1)]
    if not to_the_end:
        forms[-1], end = forms[-1].partition("{text}")[0] + "{text}", ""
    posts = [
        form.format(title=TITLE, name=f"user{n}", n=n % 60, text=text)
        for n, (form, text) in enumerate(zip(forms, texts, strict=True), 1)
    ]
    return "\n".join([top.format(title=TITLE), *posts, end])


def one_thread(text):
    [thread] = split_paste(text).threads
    return thread


def posts(thread):
    return [thread["question"], *thread["answers"]]
