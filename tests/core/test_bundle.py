import json
import shutil

import pytest

from answersift import Analyzer, BundleError
from answersift.inference.bundle import MANIFEST, SHIPPED, Bundle
from answersift.inference.manifest import FORMAT_VERSION
from tests.core.languages import WORDINGS
from tests.core.threads import ANSWER, SPAM, thread


@pytest.fixture
def folder(tmp_path):
    """A partial bundle: the shipped spam model, and nothing else."""
    shipped = json.loads((SHIPPED / MANIFEST).read_bytes())
    own = {
        "files": {"spam.onnx": shipped["files"]["spam.onnx"]},
        "models": {"spam": shipped["models"]["spam"]},
    }
    (tmp_path / MANIFEST).write_text(json.dumps({"format": FORMAT_VERSION, "version": "my-forum", **own}))
    shutil.copy(SHIPPED / "spam.onnx", tmp_path)
    return tmp_path


def edit_manifest(folder, change):
    manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
    change(manifest)
    (folder / MANIFEST).write_text(json.dumps(manifest))


def refusal(folder):
    with pytest.raises(BundleError) as raised:
        Analyzer(folder).warm_up()
    assert str(folder) in str(raised.value)
    return str(raised.value)


def test_the_shipped_bundle_lists_all_its_files_with_their_checksums():
    bundle = Bundle(SHIPPED)
    bundle.check()
    assert {path.name for path in SHIPPED.iterdir()} == {MANIFEST, *bundle.manifest.files}


@pytest.mark.slow
def test_a_bundle_serves_from_any_folder_under_its_own_version(analyzer, tmp_path):
    copy = shutil.copytree(SHIPPED, tmp_path / "models")
    edit_manifest(copy, lambda manifest: manifest.update(version="my-forum"))
    expected = analyzer.analyze(thread(ANSWER)) | {"models": "my-forum"}
    assert Analyzer(str(copy)).analyze(thread(ANSWER)) == expected
    shutil.rmtree(copy)


def test_a_partial_bundle_takes_what_it_lacks_from_the_shipped_one(analyzer, folder):
    partial = Analyzer(folder)
    for given in (thread(ANSWER, SPAM), WORDINGS["de"].thread()):
        assert partial.analyze(given) == analyzer.analyze(given) | {"models": "my-forum"}
    assert partial.about == analyzer.about | {"version": "my-forum"}


def test_what_a_partial_bundle_has_comes_first(folder):
    edit_manifest(folder, lambda manifest: manifest.update(thresholds={"hide_default": 2, "hide_lenient": 2}))
    spam = Analyzer(folder).analyze(thread(ANSWER, SPAM))["posts"][2]["spam"]
    assert (spam["hidden"], bool(spam["caution"])) == (False, True)
    assert Bundle(folder).path("spam.onnx") == folder / "spam.onnx"


def test_a_bundle_that_lists_only_english_leaves_other_languages_to_the_shipped_one(folder):
    shipped = Bundle(SHIPPED).languages
    edit_manifest(folder, lambda manifest: manifest.update(languages={"en": "mine"}))
    assert Bundle(folder).languages == shipped | {"en": "mine"}


def test_a_missing_folder_is_named(tmp_path):
    assert MANIFEST in refusal(tmp_path / "nowhere")


def test_a_damaged_file_is_named_and_left_as_it_is(folder):
    (folder / "spam.onnx").write_bytes(b"cut off")
    assert "spam.onnx does not match its checksum" in refusal(folder)
    assert (folder / "spam.onnx").read_bytes() == b"cut off"


def test_a_missing_file_is_named(folder):
    (folder / "spam.onnx").unlink()
    assert "cannot read spam.onnx" in refusal(folder)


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
        (lambda manifest: manifest["models"]["spam"].update(file="mine.onnx"), "lacks the file mine.onnx"),
        (lambda manifest: manifest["files"].update({"../other": ""}), "no file's name"),
        (lambda manifest: manifest.update(languages={"*": "mine", "en": "mine"}), "lacks the encoder mine"),
        (lambda manifest: manifest["models"]["spam"]["columns"].append("moon"), "expects other features"),
    ],
)
def test_a_manifest_that_does_not_fit_this_release_is_refused(folder, change, cause):
    edit_manifest(folder, change)
    assert cause in refusal(folder)
