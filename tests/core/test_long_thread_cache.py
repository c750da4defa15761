from answersift import Analyzer
from answersift.features import reader
from tests.core.threads import thread


def test_a_long_thread_is_not_encoded_again_after_short_ones(monkeypatch):
    monkeypatch.setattr(reader, "_FEATURE_BYTES", 50_000)
    monkeypatch.setattr(reader, "_LONG_THREAD_POSTS", 20)
    analyzer, replies = Analyzer(), [f"Revert commit number {number}." for number in range(30)]
    analyzer.analyze(thread(*replies))
    analyzer.analyze(thread(*(f"Reset branch number {number}." for number in range(15))))

    read, segments_of = [], reader.segments_of
    monkeypatch.setattr(reader, "segments_of", lambda post: read.append(post.prose) or segments_of(post))
    analyzer.analyze(thread(*replies, "One more reply."))
    assert read == ["One more reply."]
