"""The extension's end of the connection: its states, pairing, and what other programs get to hear."""

import json
import re
import tomllib

import pytest

from answersift.server import protocol
from buildtools import javascript_types
from tests.extension.pages import BADGE, BREAD_BADGES, change_settings, expect, page_status
from tests.server.support import CLAIMS_TO_BE_US, THREAD, other_program, relay_to
from tests.support.browsers import EXTENSION, HTML, ROOT, extension_url, service_worker
from tests.support.daemon import free_port, pair_chromium, wait_for

TOOLBAR = "Promise.all([chrome.action.getBadgeText({}), chrome.action.getTitle({})])"


@pytest.fixture
def options(paired_browser):
    """The options page. Whatever the test does to the port and the pairing is undone."""
    with paired_browser.new_page() as page:
        page.goto(extension_url(paired_browser, "options/options.html"))
        stored = page.evaluate("chrome.storage.local.get()")
        yield page
        page.evaluate("stored => chrome.storage.local.set(stored)", stored)
        expect_reason(page, "connected")


def expect_reason(options, reason):
    expect(options.locator("#connection")).to_have_attribute("data-reason", reason)


def analyze(options, thread=THREAD):
    return options.evaluate("thread => chrome.runtime.sendMessage({type: 'analyze', thread})", thread)


def wait_for_toolbar(options, badge, words):
    def shown():
        text, title = options.evaluate(TOOLBAR)
        return text == badge and words in title

    wait_for(shown, f"the toolbar to say {words!r}")


def test_the_manifest_matches_the_package_and_asks_for_little():
    manifest = json.loads((EXTENSION / "manifest.json").read_text())
    assert manifest["version"] == tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert manifest["host_permissions"] == ["*://127.0.0.1/*", *manifest["content_scripts"][0]["matches"]]
    assert len(manifest["host_permissions"]) < 20
    sent = manifest["browser_specific_settings"]["gecko"]["data_collection_permissions"]
    assert sent == {"required": ["browsingActivity", "websiteContent"]}
    privacy = (ROOT / "docs" / "privacy.md").read_text(encoding="utf-8")
    assert all(f"`{name}`" in privacy for name in manifest["permissions"] + sent["required"])
    assert "externally_connectable" not in manifest
    # Sandboxed browsers, such as Snap's, cannot start a native messaging host.
    assert "nativeMessaging" not in manifest["permissions"]


def test_the_javascript_types_are_those_of_the_api():
    current = javascript_types.TARGET.read_text(encoding="utf-8")
    assert current == javascript_types.declarations(), "Run `python -m buildtools.javascript_types`."


def test_the_local_page_and_the_manifest_load_the_same_styles():
    imported = re.findall(r'@import "(.*)"', (EXTENSION / "overlay" / "overlay.css").read_text())
    injected = json.loads((EXTENSION / "manifest.json").read_text())["content_scripts"][0]["css"]
    assert [f"overlay/{name}" for name in imported] == injected


def test_from_down_to_paired_to_revoked_each_state_gives_its_remedy(options, visit, start_daemon):
    port = free_port()
    change_settings(options.context, port=port)
    expect_reason(options, "down")
    expect(options.locator("#connection")).to_contain_text(f"port {port}")
    wait_for_toolbar(options, "off", "not running")
    page = visit()
    assert "not running" in wait_for(lambda: (page_status(page) or {}).get("problem"), "the tab to ask")
    assert page.locator("[data-answersift]").count() == 0

    daemon = start_daemon(port=port)
    options.click("#pair")
    expect_reason(options, "pending")
    assert analyze(options)["state"] == "unpaired"
    [request] = daemon.status()["pending"]
    assert request["code"] == options.inner_text("#code")
    daemon.request("DELETE", f"/v1/browsers/{request['id']}")

    options.click("#pair")
    browser = daemon.approve(options.inner_text("#code"))
    expect(page.locator(BADGE)).to_have_count(BREAD_BADGES)
    wait_for_toolbar(options, "", "Connected")

    daemon.request("PUT", "/v1/pause", {"paused": True})
    assert analyze(options)["state"] == "paused"
    wait_for_toolbar(options, "II", "Paused")
    daemon.request("PUT", "/v1/pause", {"paused": False})
    expect_reason(options, "connected")

    daemon.request("DELETE", f"/v1/browsers/{browser}")
    assert analyze(options)["state"] == "unpaired"
    wait_for_toolbar(options, "?", "revoked")


def test_the_remedy_names_the_command_of_the_installation_last_seen(options, daemon):
    command = daemon.request("GET", "/v1/health").json["command"]
    wait_for(lambda: "installation" in options.evaluate("chrome.storage.local.get()"), "the command")
    named = options.locator("#connection code")
    with other_program(lambda *request: (200, CLAIMS_TO_BE_US, {"command": "harm", "run": "1"})) as stranger:
        change_settings(options.context, port=stranger.server_port)
        expect_reason(options, "stranger")
    change_settings(options.context, port=(port := free_port()))
    expect(named).to_have_text([f"{command} --port {port}"])
    stored = options.evaluate("chrome.storage.local.get('installation')")
    options.evaluate("chrome.storage.local.remove('installation')")
    expect(named).to_have_text([f"answersift --port {port}", f"python build.py run --port {port}"])
    options.evaluate("(stored) => chrome.storage.local.set(stored)", stored)


def test_a_program_that_takes_over_the_port_hears_no_text(options, start_daemon):
    daemon = start_daemon()
    pair_chromium(options.context, daemon)
    assert analyze(options)["ok"]
    secret = options.evaluate("chrome.storage.local.get()")["pairing"]["secret"]
    replayed = json.loads(
        daemon.request(
            "POST", "/v1/proof", {"client": daemon.status()["browsers"][0]["id"], "nonce": "0" * 64}
        ).body
    )
    daemon.stop()
    with other_program(
        lambda *request: (200, {**CLAIMS_TO_BE_US, "Connection": "close"}, replayed), daemon.port
    ) as thief:
        assert analyze(options)["state"] == "incompatible"
    assert_heard_only_challenges(thief, secret)
    daemon.start()
    assert analyze(options)["ok"]


def assert_heard_only_challenges(program, secret):
    assert program.heard
    for request in program.heard:
        assert request.startswith("POST /v1/proof ")
        assert secret not in request and "authorization" not in request.lower()


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (lambda daemon: lambda *request: (200, {}, b"It works"), "stranger"),
        (lambda daemon: lambda *request: (200, CLAIMS_TO_BE_US, b"not JSON"), "stranger"),
        (lambda daemon: lambda path, body: (307, {"Location": daemon.url + path}, b""), "stranger"),
        (relay_to, "stranger"),
        (lambda daemon: lambda *request: (200, {protocol.API_HEADER: "2"}, {}), "oldExtension"),
    ],
    ids=["web server", "impostor", "redirect", "relay", "newer daemon"],
)
def test_only_the_paired_daemon_on_its_own_port_is_sent_a_thread(options, daemon, answer, reason):
    with other_program(answer(daemon)) as program:
        change_settings(options.context, port=program.server_port)
        expect_reason(options, reason)
        assert analyze(options)["state"] == "incompatible"
        assert options.locator("#pair").count() == 0
    assert_heard_only_challenges(program, options.evaluate("chrome.storage.local.get()")["pairing"]["secret"])


def test_the_extension_never_pairs_unasked(options):
    with other_program(lambda *request: (200, CLAIMS_TO_BE_US, {})) as program:
        options.evaluate("chrome.storage.local.remove('pairing')")
        change_settings(options.context, port=program.server_port)
        expect_reason(options, "unpaired")
        assert analyze(options)["state"] == "unpaired"
    assert {request.splitlines()[0] for request in program.heard} == {"GET /v1/health HTTP/1.1"}


def test_a_page_on_another_loopback_port_has_no_way_in(options, daemon):
    ask_as_content_script = """async (url) => {
      const [tab] = await chrome.tabs.query({url});
      const func = async () => (await chrome.runtime.sendMessage({type: "pair"})) ?? "ignored";
      return (await chrome.scripting.executeScript({target: {tabId: tab.id}, func}))[0].result;
    }"""
    with (
        other_program(lambda *request: (200, {"Content-Type": HTML}, b"<p>A page")) as site,
        options.context.new_page() as page,
    ):
        page.goto(f"http://127.0.0.1:{site.server_port}/")
        assert page.evaluate("window.chrome?.runtime") is None
        assert (
            page.evaluate("url => fetch(url).then(() => 'read', () => 'refused')", options.url) == "refused"
        )
        assert options.evaluate(ask_as_content_script, page.url) == "ignored"


def test_the_daemons_refusal_and_the_strictness_reach_the_page(options):
    assert "question" in analyze(options, {"answers": []})["message"]
    too_large = analyze(options, {"question": {"id": "q", "text": "x" * 2**24}})
    assert (too_large["state"], "16 MiB" in too_large["message"]) == ("refused", True)
    change_settings(options.context, strictness="strict")
    with options.context.expect_event("request", lambda request: "/v1/analyze" in request.url) as sent:
        assert analyze(options)["ok"]
    assert sent.value.url.endswith("?strictness=strict")


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("settings", {"version": 2}, "newer"),
        ("settings", {"version": 1, "port": "1@example.org"}, "damaged"),
        ("pairing", {"version": 2}, "newer"),
        ("pairing", "oops", "damaged"),
    ],
)
def test_unreadable_storage_is_named_and_kept_until_reset(options, key, value, cause):
    options.evaluate("stored => chrome.storage.local.set(stored)", {key: value})
    expect_reason(options, "unreadable")
    assert cause in analyze(options)["message"]
    options.fill("#port", str(free_port()))
    options.press("#port", "Enter")
    options.evaluate("chrome.runtime.sendMessage({type: 'pair'})")
    assert options.evaluate("chrome.storage.local.get()")[key] == value
    options.click("#reset")
    expect_reason(options, "down")


def test_shortcuts_have_keys_that_the_browser_accepts(paired_browser):
    commands = service_worker(paired_browser).evaluate("chrome.commands.getAll()")
    bound = {command["name"] for command in commands if command["shortcut"]}
    assert bound == {"best-answer", "next-good", "next-question", "toggle-hidden"}
