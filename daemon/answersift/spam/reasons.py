"""The plain reasons that a spam verdict can give, and the features behind each."""

from answersift.occlusion import Cause

SMALLEST_MOVE = 0.4

CAUSES = (
    Cause(("meaning", "wording", "aside"), "Reads like spam"),
    Cause(("pitch_meaning", "pitch_cosine"), "Promotes a site or a contact"),
    Cause(
        ("off_topic", "good", "question_cosine", "question_cosine_lead", "agreement", "share_from_question"),
        "Has nothing to do with the thread",
    ),
    Cause(("strange_links", "worded_strange_links", "anchor_share"), "Links to an unfamiliar site"),
    Cause(("links_to_one_host",), "Links to one site again and again"),
    Cause(("phones",), "Gives a phone number"),
    Cause(("emails",), "Gives an e-mail address"),
    Cause(("messengers",), "Asks to be contacted elsewhere"),
    Cause(("disguise",), "Disguises its letters"),
    Cause(("character_runs", "repetition", "compressibility"), "Repeats itself"),
    Cause(("unknown_letters", "longest_word", "word_length", "trigram_surprise"), "Uses unusual words"),
    Cause(("copies", "shared_traces"), "Is posted more than once"),
)
