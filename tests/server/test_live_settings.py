"""Settings and categories changed while the daemon runs, through its API or in an editor."""

import pytest

from tests.server.support import THREAD
from tests.support.daemon import DaemonProcess

RECIPES = "[recipe]\nWhat ingredients do I need for this cake?\nHow long should the bread bake?\n"


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    with DaemonProcess(tmp_path_factory.mktemp("home")) as process:
        yield process


@pytest.fixture(autouse=True)
def _default_settings(daemon):
    for name in ("settings.toml", "categories.txt"):
        (daemon.home / name).unlink(missing_ok=True)


def categories(daemon):
    return daemon.request("GET", "/v1/model").json["categories"]


def test_categories_take_effect_at_once_and_a_mistake_changes_nothing(daemon):
    assert daemon.request("PUT", "/v1/categories", {"text": RECIPES}).status == 200
    assert "recipe" in categories(daemon)
    refusal = daemon.request("PUT", "/v1/categories", {"text": "[a]\nWhy?\n[oops\n"})
    assert (refusal.status, refusal.json["error"][:7]) == (400, "line 3:")
    assert daemon.request("GET", "/v1/categories").json["text"] == RECIPES


def test_a_mistake_made_in_an_editor_is_shown_while_analysis_goes_on(daemon):
    path = daemon.home / "categories.txt"
    path.write_text("[empty]\n")
    assert daemon.analyze(THREAD)["posts"]
    [problem] = daemon.status()["problems"]
    assert f"{path}, line 1" in problem
    path.unlink()
    assert "recipe" not in categories(daemon)
    assert daemon.status()["problems"] == []


def test_settings_are_saved_only_if_they_work(daemon, tmp_path):
    saved = daemon.request("PUT", "/v1/settings", {"port": 9000}).json
    assert (saved["port"], saved["models"], saved["similarity"]) == (9000, None, "encoder")
    for change, named in [({"models": str(tmp_path)}, str(tmp_path)), ({"port": 0}, "port"), ({"x": 1}, "x")]:
        refusal = daemon.request("PUT", "/v1/settings", change)
        assert refusal.status == 400
        assert named in refusal.json["error"]
    assert daemon.request("GET", "/v1/settings").json == saved


def test_files_damaged_meanwhile_are_named_and_kept(daemon):
    for name in ("settings.toml", "browsers.json"):
        (daemon.home / name).write_text("{{")
    assert daemon.analyze(THREAD)["posts"]
    settings_problem, pairings_problem = daemon.status()["problems"]
    assert "settings.toml is damaged" in settings_problem
    assert "browsers.json is damaged" in pairings_problem
    assert daemon.request("PUT", "/v1/settings", {"port": 9001}).status == 409
    for name in ("settings.toml", "browsers.json"):
        assert (daemon.home / name).read_text() == "{{"
        (daemon.home / name).unlink()
