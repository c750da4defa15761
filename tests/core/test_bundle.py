import json
import shutil

import pytest

from answersift import Analyzer, BundleError
from answersift.inference.bundle import FORMAT_VERSION, MANIFEST, SHIPPED
from tests.core.threads import ANSWER, thread


@pytest.fixture
def folder(tmp_path):
    yield shutil.copytree(SHIPPED, tmp_path / "models")
    shutil.rmtree(tmp_path / "models")


def edit_manifest(folder, change):
    manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
    change(manifest)
    (folder / MANIFEST).write_text(json.dumps(manifest))


def refusal(folder):
    with pytest.raises(BundleError) as raised:
        Analyzer(folder).warm_up()
    assert str(folder) in str(raised.value)
    return str(raised.value)


def test_a_bundle_serves_from_any_folder_under_its_own_version(analyzer, folder):
    edit_manifest(folder, lambda manifest: manifest.update(version="my-forum"))
    expected = analyzer.analyze(thread(ANSWER)) | {"models": "my-forum"}
    assert Analyzer(str(folder)).analyze(thread(ANSWER)) == expected


def test_a_missing_folder_is_named(tmp_path):
    assert MANIFEST in refusal(tmp_path / "nowhere")


def test_a_damaged_file_is_named_and_left_as_it_is(folder):
    (folder / "spam.onnx").write_bytes(b"cut off")
    assert "spam.onnx does not match its checksum" in refusal(folder)
    assert (folder / "spam.onnx").read_bytes() == b"cut off"


def test_a_missing_file_is_named(folder):
    (folder / "tokenizer.json").unlink()
    assert "cannot read tokenizer.json" in refusal(folder)


@pytest.mark.parametrize(
    "content", [b"", b"[]", b'{"format": 1}', b"\xff\xfe", b'{"a":' * 100_000], ids=range(5)
)
def test_a_damaged_manifest_is_named(tmp_path, content):
    (tmp_path / MANIFEST).write_bytes(content)
    assert f"{MANIFEST} is not valid" in refusal(tmp_path)


def test_a_newer_bundle_asks_for_a_newer_release_whatever_else_it_holds(tmp_path):
    (tmp_path / MANIFEST).write_text(json.dumps({"format": FORMAT_VERSION + 1, "files": []}))
    assert "needs a newer AnswerSift" in refusal(tmp_path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda manifest: manifest["files"].pop("tokenizer.json"), "does not list tokenizer.json"),
        (lambda manifest: manifest["files"].update({"../other": ""}), "no file's name"),
        (lambda manifest: manifest["thresholds"].clear(), "lacks the threshold"),
        (lambda manifest: manifest["features"]["spam"].reverse(), "expects other features"),
    ],
)
def test_a_manifest_that_does_not_fit_this_release_is_refused(folder, change, cause):
    edit_manifest(folder, change)
    assert cause in refusal(folder)
