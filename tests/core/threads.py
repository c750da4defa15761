"""Small model-written threads, and short ways to ask the Analyzer about them."""

TITLE = "How do I undo a commit that I already pushed?"
QUESTION = (
    "I pushed a commit with a bug to the main branch of our shared git repository. "
    "Two colleagues have pulled it since, and I do not want to break their history."
)
ANSWER = (
    "Use git revert with the hash of the bad commit, then push as usual. That adds a new commit which "
    "undoes the change, so the history stays intact and your colleagues only need to pull. You should "
    "avoid git reset and a force push on a shared branch, because they rewrite commits that others have."
)
MIDDLING_ANSWER = "You could probably fix the bug in another commit and push that one as well."
ANSWER_TO_ANOTHER_QUESTION = (
    "The best way to keep basil alive is to give it six hours of sun and to water it only when the top of "
    "the soil is dry. You should pinch off the flowers as they appear, because the leaves turn bitter once "
    "the plant goes to seed. In winter, move the pot to a bright window away from cold draughts."
)
SPAM = (
    "Lost your bitcoin to scammers? Our certified recovery experts get all your funds back in 24 hours, "
    "guaranteed! Contact us on WhatsApp +1 555 010 4477 or visit http://coin-rescue.example today."
)


def post(identifier, content):
    """`content` is the text, or any of a post's fields."""
    return {"id": identifier, **({"text": content} if isinstance(content, str) else content)}


def thread(*replies, question=QUESTION, title=TITLE, **fields):
    opening = {"author": "mei", **post("q", question)}
    answers = [post(f"a{number}", reply) for number, reply in enumerate(replies, 1)]
    return {"title": title, "question": opening, "answers": answers, **fields}


def last_reply(analyzer, reply, **fields):
    """The analysis of `reply`, posted below two ordinary answers."""
    earlier = [{"text": ANSWER, "author": "li"}, {"text": MIDDLING_ANSWER, "author": "omar"}]
    return analyzer.analyze(thread(*earlier, reply, **fields))["posts"][-1]


def questions_in(analyzer, content):
    return analyzer.analyze(thread(question=content, title=None))["posts"][0]["questions"]


def asked_in(analyzer, content):
    return [question["text"] for question in questions_in(analyzer, content)]
