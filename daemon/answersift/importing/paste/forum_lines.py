"""The vocabulary of forum pages: Discourse, phpBB, XenForo, vBulletin, Invision, MyBB, SMF and their like."""

from answersift.importing.paste.dates import DATE
from answersift.importing.paste.lines import COUNT, any_of

_NAME = r"@?[^\s#•·|:>-][^,:;?!|»]{0,39}?"
_EDITED = r"(?: ?\(?(?:edited|last edit(?:ed)?|this post was last modified)\b.*| in .{1,50})?"
_NUMBER = r"(?:(?:post|reply) )?#(?P<number>\d{1,6})"

# Bylines, most telling first. A page's posts are found by the first kind that it has.
BY_NAME = any_of(rf"(?:post(?:ed)? ?)?by (?P<author>{_NAME})(?: »| on|,| -) (?P<date>{DATE})")
NUMBERED = any_of(rf"(?:(?P<early>{DATE}) )?{_NUMBER}(?: (?:[·•|-] |on: )?(?P<date>{DATE}))?")
POSTED = any_of(rf"posted(?: on|:)? (?P<date>{DATE}){_EDITED}")
DATED = any_of(
    rf"(?:(?:posted|wrote)(?: on|:)? |on )?(?P<date>{DATE}|\d{{1,2}}[mhd])"
    rf"(?:\d\d? (?:yr|mo|dy|hr|min))?{_EDITED}"
)
NAMED_AND_DATED = any_of(
    r"(?:#{1,6} )?(?:\*\*)?@?"
    r"(?P<author>[^\W\d][\w.-]{1,30}(?: [^\W\d][\w.'-]{0,20}(?=\*\*|,| [-–—·•(]))?)"
    r"(?:\*\*)?(?: \([^()]{1,50}\))?(?: (?:wrote|said|replied|posted))?"
    rf"(?:, | [-–—·•|] | \(| on | )(?P<date>{DATE})\)?:?(?: (?P<number>\d{{1,5}}))?"
)
NOT_AN_AUTHOR = any_of(
    r"(?:last |start )?(?:updated?|edit(?:ed)?|posted|joined|created|released?|published|date|due|deadline"
    r"|since|from|until|on|in|by|about|over|around|reply|modified|version|error|info|warn(?:ing)?|debug)"
)

PROFILE = any_of(
    r"(?:joined|join date|registered|member since|founded|posts|messages|threads|location|from|reputation"
    r"|(?:likes|thanks) (?:received|given)|best answers|(?:trophy )?points|reaction score|programs|gender"
    r"|has thanked|been thanked|rep power|karma|contact|about me|upvotes)(?::.{0,100}| \d.{0,20})?",
    rf"(?:joined|registered|member since) {DATE}",
    rf"{COUNT} (?:posts?|solutions?|reputation)(?: · joined .*)?|received \d+ \w+ (?:on|in) \d+ posts",
)
POST_COUNT = any_of(rf"(?:posts|messages):? (?P<after>{COUNT})", rf"(?P<before>{COUNT}) posts?\b.*")
STAFF = any_of(r"(?:\w+ )?(?P<role>moderator|administrator|admin|staff|maintainer)s?(?: member)?")
RANK = any_of(
    r"(?:[\w-]+ ){0,2}(?:members?|moderators?|admin(?:istrators?)?|staff|regular|leader|contributor|advisor)",
    r"(?:[\w-]+ ){1,2}(?:owner|hero|friend|expert|guru|master|helper|author)|author stats",
    r"op|author|(?:topic|thread|discussion) (?:author|starter)|original poster|guest|newbie|banned",
    r"maintainer|collaborator|online|offline|logged|\w|\W{1,5}",
)
SUBJECT = any_of(r"re: ?(?P<title>.+)")
SOLUTION = any_of(r"solution|marked as (?:answer|solution)|(?:accepted|best) (?:answer|solution)")
LIKES = any_of(rf"(?P<count>{COUNT}) (?:likes?|(?:person|people) likes? this\.?)")

UNDER_BYLINE = any_of(
    r"re: .+|op|author|(?:topic|thread|discussion) (?:author|starter)|original poster|moderator|maintainer",
    r"collaborator|[·•]",
)

# A post may end in any of these too, so they count only where most posts do.
_BUTTON = (
    r"(?:reply with quote|quote|reply|like|share|save|report|top|find|website|comment|thanks\b(?= \w)"
    r"|upvote|bookmark|multiquote|post cancel|permalink|pm|flag)"
)
BUTTON = any_of(rf"(?:{_BUTTON} ?){{1,5}}", COUNT, r"[^\w\x00-\x7f]")
# What a forum adds under some posts. These count only at a post's very end.
NOTE = any_of(
    LIKES.pattern,
    SOLUTION.pattern,
    r"\d+ repl(?:y|ies)|\d+ (?:days?|months?|years?) later|(?:likes )?reactions: .*",
    r".{1,40} replied to this\.",
    r"(?-i:(?:[\w.-]{2,30}, ){0,9}[\w.-]{2,30} (?:likes|and (?:\d+ others|[\w.-]{2,30}) like) this\.)",
    rf"(?:« )?last edit(?:ed)?(?::| by| on) .*|edited {DATE} by .*|.{{1,40}}, {DATE} ip",
    r"(?:replies: )?\d+ comments?(?: · \d+ repl(?:y|ies))?|(?:beta )?was this (?:\w+ )?helpful\?.*",
)
# Under the question, Discourse and GitHub repeat the solution and sum up the thread.
SUMMARY = any_of(r"solved by [\w.-]{1,40} in post #\d+", rf"answered by [\w-]{{1,40}} {DATE}")
# Invision prints this under every post, above the signature.
SHARING = any_of(r"link to comment")
LAST_REPLY = any_of(r"last reply")
PAGE_END = any_of(
    r"(?:related|suggested|similar|new & unread|trending) (?:topics|threads|content)",
    r"you must (?:log in or register to reply here|be logged in to vote)\.?",
    r"(?:please )?(?:log|sign) in to (?:reply|comment)",
    r"sign up for free to join this conversation on github.*",
    r"create an account or sign in to comment|join the conversation|post reply|write a reply\W*",
    r"insert quotes\W*|display posts from previous:.*|return to [“\"].*[”\"]",
    r"go to topic listing|go up pages.*",
    r"powered by (?:phpbb|vbulletin|discourse|mybb|invision|smf)\b.*|« (?:previous|next) (?:thread|oldest).*",
    r"this topic was automatically closed \d.*|want to read more\? browse .*|share this page",
    r"all times are (?:gmt|utc)\b.*",
)
# Discourse's timeline and summary hold dates that belong to no post.
TIMELINE = any_of(r"\d+ / \d+")
BESIDE_OTHER_DATES = any_of(TIMELINE.pattern, r"created|last reply|joined|start date|author stats")
STARTER = any_of(r"(?:thread starter|started by|by) (?P<name>[^,]{2,30})(?:, .*)?")
UNDER_TITLE = any_of(
    r"(?:thread starter|started by|discussion in) .{1,120}|by [\w.-]{2,30}|post reply|jump to latest|locked",
    r".{1,40} (?:asked this question|started this conversation) in .*",
)
NOT_A_TITLE = any_of(r".*(?:\.|community|forums?)|.*(?:[›»►•]|page \d+ of \d+).*|answered by .*")
AFTER_NAME = any_of(
    r" (?:✭+|(?:discussion|thread) starter|(?:(?:well-known|active|new|senior) )?members?|moderators?|admin)$"
)
NAVIGATION = any_of(
    r"skip to (?:main )?content|home|forums?|search|menu|(?:(?:log ?in|sign in|sign up|register) ?){1,2}"
)
QUOTE_START = any_of(r".{1,80} (?:said|wrote):.{0,40}", r"originally posted by .{1,60}")
QUOTE_END = any_of(r"click to expand\W*|expand")
CODE_BUTTON = any_of(r"code: select all")
