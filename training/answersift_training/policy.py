"""The thresholds that are chosen, not fitted. They go into the manifest with the rest."""

CHOSEN_THRESHOLDS = {
    # The most that a reply's popularity among its rivals takes from its chance of being a good answer.
    "quality_popularity_share": 0.15,
    # How much its log-odds lose for the chance that it is no answer at all.
    "quality_type_weight": 0.5,
    # What evidence and a caution add to the log-odds of a good answer, and of being the one to read first.
    "shift_worked": 0.8,
    "shift_failed": -0.8,
    "shift_outdated": -1.2,
    "shift_disputed": -0.5,
    "shift_suspect": -2.0,
    "rank_outdated": -2.0,
    # In a long thread of rival answers, what the logarithm of its place takes from the latter.
    "rank_lateness": 1.0,
    # Votes also follow the accepted mark and the page's order, so their fitted weights overstate them.
    "crowd_in_score": 0.5,
    # The chance of being an answer that a reply needs: with a mark or report, for `good` with one, and
    # without.
    "marked_answer": 0.25,
    "endorsed_answer": 0.5,
    "good_answer": 0.65,
    "poor": 0.12,
    "type_reason": 0.6,
    "type_words_share": 0.25,
    "status_none": 0.75,
    "status_open": 0.62,
    # Too few replies say these to fit a cut-off.
    "reply_outdated": 0.45,
    "reply_disputed": 0.4,
    # The spam score above which a link or contact needs someone's word to be `good`.
    "unrecommended": 0.2,
    # From this chance of being off topic, a post with a link or contact is hidden sooner.
    "spam_off_topic": 0.5,
    "spam_brief_words": 12,
    "trusted_votes": 2,
    "trusted_reputation": 1_000,
    # A third less work, for one question in a hundred.
    "question_screen_in_replies": 0.2,
    "category_same_meaning": 0.62,
}
