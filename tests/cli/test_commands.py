import json
import os
import socket
import subprocess
import sys
import zipfile
from importlib.metadata import version
from pathlib import Path

import pytest

from answersift.user import installation
from tests.cli.samples import COMMAND, PATIENCE, THREAD, invoke, run
from tests.server.support import redirect_file, redirect_target
from tests.support.daemon import free_port, needs_posix, send, wait_for

HEAVY = {"flask", "nltk", "numpy", "onnxruntime", "PySide6", "rich", "tokenizers", "webview"}


@pytest.fixture(autouse=True)
def _no_real_login_entry(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))


def findings(result):
    """The doctor's lines, as name -> (state, detail)."""
    rows = ([cell.strip() for cell in line.split("  ") if cell] for line in result.stdout.splitlines())
    return {name: (state, " ".join(detail)) for state, name, *detail in rows}


@pytest.mark.parametrize("arguments", ["--help", "--version", "analyze --help", "token", "extension-path"])
def test_small_commands_load_no_heavy_library(arguments):
    result = run(*arguments.split(), text=True, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert result.returncode == 0
    assert "click" in imported
    assert not imported & HEAVY


def test_an_analysis_loads_no_training_library():
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    result = run("analyze", "--json", "-", input=json.dumps(THREAD), text=True, env=environment)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert result.returncode == 0
    assert "onnxruntime" in imported
    assert not imported & {"nltk", "scipy", "sklearn"}


def test_version():
    assert invoke("--version").stdout == f"AnswerSift {version('answersift')}\n"


def test_extension_path_holds_the_manifest():
    folder = Path(invoke("extension-path").stdout.strip())
    assert json.loads((folder / "manifest.json").read_bytes())["manifest_version"] == 3


def test_the_firefox_copy_is_written_and_mended(home):
    path = Path(invoke("extension-path", "--firefox").stdout.strip())
    assert path.parent == home
    with zipfile.ZipFile(path) as archive:
        (script,) = json.loads(archive.read("manifest.json"))["background"]["scripts"]
        assert archive.read(script)
    current = path.read_bytes()
    path.write_bytes(b"damaged")
    invoke("extension-path", "--firefox")
    assert path.read_bytes() == current


def test_an_older_firefox_copy_is_replaced_when_the_daemon_starts(start_daemon):
    path = Path(invoke("extension-path", "--firefox").stdout.strip())
    current = path.read_bytes()
    path.write_bytes(b"an earlier release")
    start_daemon()
    assert path.read_bytes() == current


def test_a_firefox_copy_that_cannot_be_written_names_the_remedy(home):
    (home / "answersift-firefox.zip").mkdir()
    result = invoke("extension-path", "--firefox")
    assert result.exit_code != 0
    assert "ANSWERSIFT_HOME" in result.stderr


def test_token_is_the_daemons(daemon):
    assert invoke("--home", daemon.home, "token").stdout == f"{daemon.token}\n"


@needs_posix
@pytest.mark.slow
def test_the_bare_command_serves_and_opens_its_page_once_running(tmp_path):
    port, opened = free_port(), tmp_path / "opened"
    browser = tmp_path / "browser.py"
    browser.write_text(f"import sys; print(sys.argv[1], file=open({str(opened)!r}, 'a'))")
    environment = os.environ | {"BROWSER": f"'{sys.executable}' '{browser}' %s"}

    def pages():
        return opened.read_text().split() if opened.exists() else []

    with subprocess.Popen([*COMMAND, "--port", str(port)], env=environment, stdout=subprocess.PIPE) as first:
        try:
            wait_for(pages, "the page to open")
            assert send(port, "GET", "/v1/health").status == 200
            second = run("--port", port, env=environment, text=True)
            assert (second.returncode, "already running" in second.stdout) == (0, True)
            wait_for(lambda: len(pages()) == 2, "the page to open again")
            assert all(
                redirect_target(page).startswith(f"http://127.0.0.1:{port}/#ticket=") for page in pages()
            )
        finally:
            first.terminate()
        assert first.wait(PATIENCE) == 0
    assert not any(redirect_file(page).exists() for page in pages())


def test_a_port_given_before_the_command_counts(daemon):
    result = invoke("--home", daemon.home, "--port", daemon.port, "serve")
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Error: AnswerSift is already running on port {daemon.port}")


def test_doctor_on_a_first_run_names_the_next_steps():
    result = invoke("doctor", "--port", free_port())
    found = findings(result)
    assert result.exit_code == 0
    assert [found[name][0] for name in ("Settings", "Runtime", "Models")] == ["ok"] * 3
    assert found["Port"][0] == "note" and found["Port"][1].endswith("Start it: python build.py run")
    assert found["Pairing"][0] == "note" and "click Pair" in found["Pairing"][1]


def test_doctor_sees_the_daemon_and_its_browser(start_daemon):
    daemon = start_daemon()
    daemon.request("PUT", f"/v1/browsers/{daemon.ask_to_pair('Firefox on Linux')}")
    found = findings(invoke("doctor", "--port", daemon.port))
    assert found["Port"] == ("ok", f"The daemon is running on {daemon.url}")
    assert found["Pairing"] == ("ok", "1 browser paired: Firefox on Linux")


def test_doctor_names_missing_models_and_a_stranger_on_the_port(home, monkeypatch):
    monkeypatch.setattr("answersift.server.client.GREETING_SECONDS", 0.1)
    (home / "settings.toml").write_text("models = 'gone'")
    with socket.create_server(("127.0.0.1", 0)) as stranger:
        result = invoke("doctor", "--port", stranger.getsockname()[1])
    found = findings(result)
    assert result.exit_code == 1
    assert found["Models"][0] == "fail" and str(home / "gone") in found["Models"][1]
    assert found["Port"][0] == "fail" and "--port" in found["Port"][1]


@pytest.mark.parametrize("command", ["doctor", "analyze"])
@pytest.mark.slow
def test_a_runtime_that_does_not_load_comes_with_its_fix(command, tmp_path):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed')")
    search_path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    environment = os.environ | {"PYTHONPATH": search_path, "COLUMNS": "400"}
    arguments = ["--port", free_port()] if command == "doctor" else ["-"]
    result = run(command, *arguments, env=environment, text=True, input="Why is the sky blue?")
    printed = result.stdout + result.stderr
    assert result.returncode == 1
    assert "DLL load failed" in printed and "reinstall" in printed.lower()
    assert "Traceback" not in printed


def test_doctor_reports_an_unforeseen_failure_as_a_line_and_goes_on(monkeypatch):
    def fail(self):
        raise AttributeError("no attribute\n'encode'")

    monkeypatch.setattr("answersift.analyzer.analyzer.Analyzer.warm_up", fail)
    result = invoke("doctor", "--port", free_port())
    found = findings(result)
    assert result.exit_code == 1
    assert found["Models"][0] == "fail" and "AttributeError: no attribute 'encode'" in found["Models"][1]
    assert found["At login"][0] == "ok"


@pytest.mark.slow
def test_analyze_runs_in_a_program_that_has_no_console(tmp_path):
    (tmp_path / "thread.json").write_text(json.dumps(THREAD))
    script = "import sys; sys.stdin = sys.stdout = sys.stderr = None; from answersift.cli import main; main()"
    assert subprocess.call([sys.executable, "-c", script, "analyze", tmp_path / "thread.json"]) == 0


def test_a_checkout_is_told_to_use_its_build_script():
    assert installation.command("token") == "python build.py run token"
    assert "`python build.py train`" in installation.how_to_get("training")


@pytest.mark.parametrize(("platform", "program"), [("linux", "AnswerSift"), ("win32", "answersift-cli")])
def test_the_built_app_names_the_program_that_can_print(platform, program, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "platform", platform)
    assert (installation.command(), installation.command("token")) == ("AnswerSift", f"{program} token")
