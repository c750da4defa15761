"""The committed scripts that the browsers run. This needs no browser, so the quick tests have it."""

import shutil

import pytest

from buildtools import joined_scripts


@pytest.mark.parametrize("name", joined_scripts.FORMATS)
def test_a_joined_script_is_as_new_as_its_modules(name):
    script = (joined_scripts.JOINED / f"{name}.min.js").read_text(encoding="utf-8")
    assert script.partition("\n")[0] == joined_scripts.heading(), "Run `python build.py join`."


@pytest.mark.parametrize(
    "module", ["content/start.js", "overlay/badge.js", "reader/platforms/reddit.js", "shared/settings.js"]
)
def test_an_edit_is_noticed_and_a_checkouts_line_ends_are_not(module, tmp_path, monkeypatch):
    heading = joined_scripts.heading()
    copy = shutil.copytree(joined_scripts.EXTENSION, tmp_path / "extension")
    monkeypatch.setattr(joined_scripts, "EXTENSION", copy)
    source = (copy / module).read_text(encoding="utf-8")
    (copy / module).write_text(source, encoding="utf-8", newline="\r\n")
    assert joined_scripts.heading() == heading
    (copy / module).write_text(source + ";", encoding="utf-8")
    assert joined_scripts.heading() != heading
