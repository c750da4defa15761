"""AnswerSift as users get it: installed outside the checkout, with none of the extras."""

import json
import os
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from buildtools.environments import scripts_of, uv
from buildtools.shell import ROOT
from tests.cli.samples import THREAD
from tests.packaging.loading import loaded_manifest
from tests.support.daemon import free_port

# PyPI's default limit on a file.
WHEEL_LIMIT = 100 * 2**20
WITHOUT_NETWORK = ["unshare", "--map-root-user", "--net"]


def output(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def offline():
    """What runs a command with no network. Where Linux forbids that, the command fails."""
    if sys.platform != "linux":
        pytest.skip("Only Linux can take the network from one command")
    return WITHOUT_NETWORK


def source_files(folder):
    files = (path for path in (ROOT / folder).rglob("*") if path.is_file())
    kept = (path for path in files if "__pycache__" not in path.parts and not path.name.startswith("."))
    return {path.relative_to(ROOT / folder).as_posix() for path in kept}


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """The wheel is built from the sdist, which shows that the sdist is whole."""
    folder = tmp_path_factory.mktemp("dist")
    output(uv(), "build", "--python", sys.executable, "--out-dir", folder, ROOT)
    return {"wheel": next(folder.glob("*.whl")), "sdist": next(folder.glob("*.tar.gz"))}


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, tmp_path_factory):
    """A new environment that holds AnswerSift and the newest dependencies that it allows, as pip would."""
    if request.param == "git" and not (ROOT / ".git").exists():
        pytest.skip("This is not a git checkout")
    source = f"git+{ROOT.as_uri()}" if request.param == "git" else request.getfixturevalue("dist")["wheel"]
    folder = tmp_path_factory.mktemp("installed")
    output(uv(), "venv", "--python", sys.executable, "env", cwd=folder)
    output(uv(), "pip", "install", "--python", "env", source, cwd=folder)
    return folder / "env"


def answersift(installed, *arguments, launcher=(), **options):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    program = scripts_of(installed) / "answersift"
    return output(*launcher, program, *arguments, cwd=installed, env=environment, **options)


def test_the_wheel_holds_the_code_models_page_extension_and_training_data(dist):
    with zipfile.ZipFile(dist["wheel"]) as wheel:
        names = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert names == (
        {f"answersift/{name}" for name in source_files("daemon/answersift")}
        | {f"answersift/extension/{name}" for name in source_files("extension")}
        | {f"answersift_training/{name}" for name in source_files("training/answersift_training")}
    )
    assert any(name.startswith("answersift/models/") and name.endswith(".onnx") for name in names)
    assert dist["wheel"].stat().st_size <= WHEEL_LIMIT


def test_the_sdist_holds_only_what_a_wheel_needs(dist):
    with tarfile.open(dist["sdist"]) as sdist:
        folders = {name.split("/")[1] for name in sdist.getnames() if name.count("/") > 1}
    assert folders == {"daemon", "extension", "training"}


def test_analyze_works_offline(installed):
    printed = answersift(installed, "analyze", "--json", "-", launcher=offline(), input=json.dumps(THREAD))
    analysis = json.loads(printed)
    question, good, spam, _ = analysis["posts"]
    assert question["questions"]
    assert analysis["best"] == good["id"]
    assert (good["spam"]["hidden"], spam["spam"]["hidden"]) == (False, True)


def test_doctor_finds_nothing_broken_and_names_the_installed_command(installed):
    assert "Start it: answersift\n" in answersift(installed, "doctor", "--port", str(free_port()))


@pytest.mark.parametrize("installed", ["wheel"], indirect=True)
def test_extension_path_gives_a_folder_that_loads(installed):
    folder = Path(answersift(installed, "extension-path").strip())
    assert folder.is_relative_to(installed.resolve())
    assert loaded_manifest(folder)["name"] == "AnswerSift"


@pytest.mark.parametrize("installed", ["wheel"], indirect=True)
@pytest.mark.parametrize(
    ("command", "extra"), [("answersift desktop", "desktop"), ("answersift-train evaluate", "training")]
)
def test_a_missing_extra_is_named_in_one_line(installed, command, extra):
    program, argument = command.split()
    result = subprocess.run([scripts_of(installed) / program, argument], capture_output=True, text=True)
    (message,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert extra in message and "install" in message.lower()
