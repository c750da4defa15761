"""The files in home-0.1.0/ were written by release 0.1.0, and every later one must open them whole."""

import json
import shutil
from pathlib import Path

import pytest

from answersift.formats.category_file import parse_categories
from answersift.server import protocol
from answersift.user.settings import load_settings, save_settings
from tests.server.support import THREAD
from tests.support.daemon import DaemonProcess, send

WRITTEN = Path(__file__).with_name("home-0.1.0")
TOKEN = "c" * 64


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    home = shutil.copytree(WRITTEN, tmp_path_factory.mktemp("upgraded") / "home")
    (home / "token").write_text(f"{TOKEN}\n")
    with DaemonProcess(home) as daemon:
        yield daemon


def test_the_token_works_and_no_file_is_changed_or_complained_of(upgraded):
    assert upgraded.analyze(THREAD)["posts"]
    assert (upgraded.token, upgraded.status()["problems"]) == (TOKEN, [])
    for file in WRITTEN.iterdir():
        assert (upgraded.home / file.name).read_bytes() == file.read_bytes()


def test_every_paired_browser_still_has_threads_analysed(upgraded):
    browsers = json.loads((WRITTEN / "browsers.json").read_bytes())["browsers"]
    assert [shown["name"] for shown in upgraded.status()["browsers"]] == [
        "Firefox on Linux",
        "Chromium on Linux",
    ]
    for browser in browsers:
        run = send(upgraded.port, "POST", "/v1/proof", {"client": browser["id"], "nonce": "0" * 32}).json[
            "run"
        ]
        credential = protocol.credential(browser["id"], browser["secret"], upgraded.port, run)
        assert (
            upgraded.request("POST", "/v1/analyze", THREAD, {"Authorization": f"Bearer {credential}"}).status
            == 200
        )


def test_the_categories_are_in_use_with_every_example(upgraded):
    assert "recipe" in upgraded.request("GET", "/v1/model").json["categories"]
    assert parse_categories(upgraded.request("GET", "/v1/categories").json["text"]) == {
        "recipe": ["What ingredients do I need for this cake?", "How long should the crème brûlée bake?"],
        "how": ["What is the trick to folding dough?"],
    }


def test_every_setting_is_read_and_survives_saving(home):
    text = (WRITTEN / "settings.toml").read_text()
    text = text.replace("models = ''", "models = 'mine'").replace('= "encoder"', '= "wordnet"')
    (home / "settings.toml").write_text(text)
    save_settings(load_settings())
    settings = load_settings()
    assert (settings.port, settings.models, settings.similarity) == (18600, "mine", "wordnet")
    assert "# AnswerSift's settings." in (home / "settings.toml").read_text()
