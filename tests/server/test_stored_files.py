import signal
import stat
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from answersift import AnswerSiftError
from answersift.server.pairing import Pairings, paired_browsers
from answersift.user.home import StoredFileError, load_token, write_atomically
from answersift.user.settings import (
    Settings,
    checked_categories_file,
    load_settings,
    save_categories,
    save_settings,
)
from tests.support.daemon import needs_posix

CATEGORIES = "[recipe]\nHow long should the bread bake?\n"


@needs_posix
def test_the_token_is_made_once_and_kept_from_other_users(home):
    with ThreadPoolExecutor(8) as pool:
        [token] = set(pool.map(lambda _: load_token(), range(8)))
    assert [stat.S_IMODE(path.stat().st_mode) for path in home.iterdir()] == [0o600]
    (home / "token").chmod(0o644)
    assert load_token() == token
    assert stat.S_IMODE((home / "token").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "text",
    [
        b'version = 1\nport = 9000\nsimilarity = "wordnet"\n',
        b'\xef\xbb\xbf# Mine\r\n\r\nPort = "9000"\r\nSIMILARITY = "WordNet"\r\nmodels = ""\r\n',
    ],
)
def test_settings_as_people_type_them(home, text):
    (home / "settings.toml").write_bytes(text)
    assert load_settings() == Settings(port=9000, similarity="wordnet")


def test_saving_keeps_comments_spelling_and_symbolic_links(home, tmp_path):
    (tmp_path / "mine.toml").write_text("# Work laptop\nPort = 9000\n")
    (home / "settings.toml").symlink_to(tmp_path / "mine.toml")
    save_settings(Settings(port=9001))
    assert (tmp_path / "mine.toml").read_text().startswith("# Work laptop\nPort = 9001\n")


@settings(max_examples=30, deadline=None, derandomize=True, database=None)
@given(st.integers(1, 65535), st.none() | st.text(min_size=1))
def test_saved_settings_are_read_back(port, models):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("ANSWERSIFT_HOME", folder)
        save_settings(Settings(port, models))
        assert load_settings() == Settings(port, models)


def pair_a_browser():
    pairings = Pairings()
    pairings.approve(pairings.ask("Firefox", "a" * 64).id)


SAVERS = {
    "settings.toml": lambda: save_settings(Settings()),
    "browsers.json": pair_a_browser,
    "categories.txt": lambda: save_categories(CATEGORIES),
    "token": load_token,
}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("settings.toml", b"version = 1\nport = = 2", "line 2"),
        ("settings.toml", b"port = 70000", "port"),
        ("settings.toml", b"prot = 9000", "prot"),
        ("settings.toml", b"version = 2\ncolour = 'red'", "newer"),
        ("settings.toml", "port = 9000".encode("utf-16"), "UTF-8"),
        ("browsers.json", b'{"version": 1, "brow', "damaged"),
        ("browsers.json", b'{"version": 2, "keys": {}}', "newer"),
        ("categories.txt", b"# format 2\n[recipe]\nHow?", "newer"),
        ("categories.txt", b"[caf\xe9]\nHow?", "UTF-8"),
        ("token", b"", "damaged"),
    ],
)
def test_a_damaged_or_newer_file_is_named_and_kept(home, name, content, cause):
    (home / name).write_bytes(content)
    with pytest.raises(AnswerSiftError, match=cause) as refusal:
        SAVERS[name]()
    assert str(home / name) in str(refusal.value)
    assert (home / name).read_bytes() == content


def test_a_mistake_in_the_categories_can_be_saved_over(home):
    (home / "categories.txt").write_text("An example with no name\n")
    with pytest.raises(AnswerSiftError, match=r"categories\.txt, line 1"):
        checked_categories_file()
    save_categories(CATEGORIES)
    assert checked_categories_file().read_text() == CATEGORIES


def test_an_unwritable_folder_is_named(home):
    (home / "file").touch()
    with pytest.raises(StoredFileError, match="ANSWERSIFT_HOME"):
        write_atomically(home / "file" / "below", "text")


# Kills itself with the new text written, just before it would be put in place.
KILLED_WHILE_SAVING = """
import os, signal
from answersift.user.home import load_token
from answersift.server.pairing import Pairings
from answersift.user.settings import *
os.fsync = lambda descriptor: os.kill(os.getpid(), signal.SIGKILL)
"""


def kill_during(statement):
    result = subprocess.run([sys.executable, "-c", KILLED_WHILE_SAVING + statement])
    assert result.returncode == -signal.SIGKILL


@needs_posix
@pytest.mark.slow
def test_a_kill_while_saving_leaves_every_file_whole():
    kill_during("load_token()")
    token = load_token()
    save_settings(Settings(port=9000))
    save_categories(CATEGORIES)
    pair_a_browser()

    kill_during("save_settings(Settings(port=9001))")
    kill_during("save_categories('[other]\\nWhy?')")
    kill_during("pairings = Pairings(); pairings.remove(pairings.browsers()[0].id)")
    assert (load_token(), load_settings().port, len(paired_browsers())) == (token, 9000, 1)
    assert checked_categories_file().read_text() == CATEGORIES
