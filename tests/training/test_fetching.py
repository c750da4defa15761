import io
import json
import lzma
import tarfile
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from answersift_training.corpora import sources
from answersift_training.corpora.archives import json_members
from answersift_training.corpora.sources import File, Source, checksum_of, text_checksum
from tests.training.forum import train

TEXT = b"ham\tSee you at six\n"
TOPIC = json.dumps({"id": 1}).encode()


def tar_of(files):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    """The address of a local server, and the paths that it was asked for."""
    monkeypatch.setenv("no_proxy", "*")
    (served := tmp_path / "served").mkdir()
    (served / "sms.txt").write_bytes(TEXT)
    (served / "cut.tar.gz").write_bytes(tar_of({"repo/posts/1.json": TOPIC})[:40])
    (served / "repo.tar.gz").write_bytes(tar_of({"repo/posts/1.json": TOPIC, "repo/package.json": b"{}"}))
    with zipfile.ZipFile(served / "both.zip", "w") as archive:
        archive.writestr("README", "Two corpora")
        archive.writestr("v3/windows.txt", TEXT.replace(b"\n", b"\r\n"))
        archive.writestr("v3/topic.json", TOPIC)
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=served)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


@pytest.fixture
def listed(monkeypatch):
    """Replaces the catalogue, so that no test can reach a real address."""
    monkeypatch.setattr(sources, "catalogue", (entries := []).copy)
    return entries


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_files_are_prepared_and_each_is_downloaded_once(publisher, listed, tmp_path):
    address, asked = publisher
    (ours := tmp_path / "ours.tar.gz").write_bytes(tar_of({"./json/1.json": TOPIC}))
    files = (
        File("spam/plain.txt", text_checksum(TEXT), f"{address}/sms.txt"),
        File("spam/sms.xz", text_checksum(TEXT), f"{address}/both.zip"),
        File("threads/topic.json.xz", text_checksum(TOPIC), f"{address}/both.zip"),
        File("threads/topics.tar.xz", checksum_of(ours), f"{address}/repo.tar.gz", ("posts",)),
    )
    listed.append(Source("A forum", "MIT", files=files))
    data = tmp_path / "data"
    assert [train("fetch", "--data", data).exit_code for _ in range(2)] == [0, 0]
    assert asked == ["/sms.txt", "/both.zip", "/repo.tar.gz"]
    assert files_in(data) == [file.path for file in files]
    assert lzma.decompress((data / "spam/sms.xz").read_bytes()).split() == TEXT.split()
    assert [topic for _, topic in json_members(data / "threads/topics.tar.xz")] == [{"id": 1}]
    assert sources.require_corpora(data, listed) == []


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("sms.txt", "does not match the checksum"),
        ("both.zip", "does not match the checksum"),
        ("cut.tar.gz", "does not match the checksum"),
        ("gone.txt", "the download failed"),
    ],
)
def test_a_bad_download_is_named_and_the_rest_goes_on(publisher, listed, tmp_path, name, cause):
    bad = File("bad.xz", text_checksum(b"Something else"), f"{publisher[0]}/{name}")
    good = File("good.txt", text_checksum(TEXT), f"{publisher[0]}/sms.txt")
    listed.append(Source("A forum", "MIT", files=(bad, good)))
    result = train("fetch", "--data", tmp_path / "data")
    assert (result.exit_code, cause in result.stdout) == (1, True)
    assert files_in(tmp_path / "data") == ["good.txt"]


@pytest.mark.parametrize("optional", [False, True])
def test_a_set_without_a_download_says_where_it_is_from(listed, tmp_path, optional):
    files = (File("dump.xml", ""),)
    listed.append(Source("A dump", "MIT", "the archive", optional=optional, note="Unpack it.", files=files))
    result = train("fetch", "--data", tmp_path)
    assert result.exit_code == (0 if optional else 1)
    assert all(part in result.stdout for part in ("the archive", "Unpack it.", "dump.xml"))


def test_an_optional_or_changed_file_is_only_remarked_on(listed, tmp_path):
    (tmp_path / "newer.txt").write_bytes(TEXT)
    listed += [
        Source("Newer", "MIT", trains="Spam", files=(File("newer.txt", ""),)),
        Source("Absent", "MIT", trains="Spam", optional=True, files=(File("absent.txt", ""),)),
    ]
    changed, absent = sources.require_corpora(tmp_path, listed)
    assert ("newer.txt is not" in changed, "without the optional absent.txt" in absent) == (True, True)
    assert sources.training_sources(tmp_path) == listed[:1]


def test_build_names_all_that_is_missing_before_it_starts(tmp_path):
    result = train("build", "--data", tmp_path, "--out", tmp_path / "out", "--work", tmp_path / "work")
    assert result.exit_code == 1
    for source in sources.catalogue():
        assert all((file.path in result.output) != source.optional for file in source.files)
    assert list(tmp_path.iterdir()) == []


def test_the_catalogue_has_the_checksums_of_the_small_corpora(corpora):
    files = [file for source in sources.catalogue() for file in source.files]
    small = [f for f in files if (path := corpora / f.path).exists() and path.stat().st_size < 200_000]
    assert small
    assert [file.path for file in small if checksum_of(corpora / file.path) != file.sha256] == []


def test_fetch_has_an_address_for_all_that_a_build_needs():
    needed = [file for source in sources.catalogue() if not source.optional for file in source.files]
    assert [file.path for file in needed if not file.url] == []


def test_no_corpus_trains_without_an_address():
    assert [
        each.name for each in sources.catalogue() if each.trains and each.files and not each.address
    ] == []
