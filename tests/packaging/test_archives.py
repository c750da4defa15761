import json
import re
import subprocess
import sys
import tomllib
import zipfile

import pytest

from buildtools.archives import BROWSERS, write_archive
from buildtools.shell import ROOT
from tests.packaging.loading import loaded_manifest


@pytest.fixture(scope="module", params=BROWSERS)
def unpacked(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive") / request.param
    with zipfile.ZipFile(write_archive(request.param, folder.parent)) as archive:
        archive.extractall(folder)
    return folder


def manifest_of(folder):
    return json.loads((folder / "manifest.json").read_bytes())


def test_each_browser_gets_only_its_own_keys(unpacked):
    manifest = manifest_of(unpacked)
    for_firefox = unpacked.name == "firefox"
    assert ("scripts" in manifest["background"]) == for_firefox
    assert ("browser_specific_settings" in manifest) == for_firefox
    assert ("service_worker" in manifest["background"]) != for_firefox
    assert ("minimum_chrome_version" in manifest) != for_firefox


def test_the_stores_rules_are_met(unpacked):
    manifest = manifest_of(unpacked)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert manifest["version"] == project["version"]
    assert len(manifest["description"]) <= 132
    assert "128" in manifest["icons"]
    assert "key" not in manifest
    assert (unpacked / "LICENSE").is_file()


def test_every_file_that_is_named_is_there(unpacked):
    named = re.findall(r'"([\w/.-]+\.(?:js|css|html|png))"', json.dumps(manifest_of(unpacked)))
    imported = [
        script.parent / path
        for script in unpacked.rglob("*.js")
        for path in re.findall(r'from "(\.[^"]+)"', script.read_text(encoding="utf-8"))
    ]
    assert named and imported
    assert [path for path in [*(unpacked / name for name in named), *imported] if not path.is_file()] == []


@pytest.mark.parametrize("unpacked", ["chromium"], indirect=True)
def test_chromium_loads_its_archive(unpacked):
    assert loaded_manifest(unpacked)["name"] == manifest_of(unpacked)["name"]


def test_a_bare_python_builds_the_same_bytes(tmp_path):
    subprocess.run([sys.executable, "-S", ROOT / "build.py", "extension"], cwd=tmp_path, check=True)
    for browser in BROWSERS:
        again = write_archive(browser, tmp_path)
        assert (ROOT / "dist" / again.name).read_bytes() == again.read_bytes()
