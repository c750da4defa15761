"""What a page in a real browser can do to the daemon: nothing."""

import pytest

from tests.server.support import other_program
from tests.support.browsers import HTML, chromium

pytestmark = pytest.mark.slow

ATTEMPTS = """async ([daemon, token]) => {
  const pairing = JSON.stringify({ name: "Chromium on Linux", secret: "a".repeat(64) });
  const headers = { Authorization: `Bearer ${token}` };
  const requests = [
    ["/v1/health", {}],
    ["/v1/health", { mode: "no-cors" }],
    ["/v1/pause", { method: "PUT", headers, body: '{"paused": true}' }],
    ["/v1/analyze", { method: "POST", headers, body: "{}" }],
    ["/v1/analyze", { method: "POST", mode: "no-cors", body: "{}" }],
    ["/v1/browsers", { method: "POST", body: pairing }],
    ["/v1/browsers", { method: "POST", mode: "no-cors", body: pairing }],
    ["/v1/browsers", { method: "POST", body: pairing, headers: { Origin: "chrome-extension://a" } }],
  ];
  const outcomes = await Promise.allSettled(requests.map(([path, options]) => fetch(daemon + path, options)));
  return outcomes.map(({ status }) => status);
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as context:
        yield context


# Served for real, because Playwright's own routing would answer the preflights.
@pytest.fixture(params=["127.0.0.1", "localhost"], ids=["same-site", "cross-site"])
def page(browser, request):
    with other_program(lambda *request: (200, {"Content-Type": HTML}, b"<p>A page")) as site:
        page = browser.new_page()
        page.goto(f"http://{request.param}:{site.server_port}/")
        yield page
        page.close()


def test_a_page_can_neither_use_nor_pair_even_if_it_knew_the_token(page, daemon):
    before = daemon.status()
    assert page.evaluate(ATTEMPTS, [daemon.url, daemon.token]) == ["rejected"] * 8
    after = daemon.status()
    assert (after["pending"], after["paused"]) == (before["pending"], False)


def test_a_page_can_link_to_the_local_page_but_not_frame_it(page, daemon):
    requested = []
    page.on("request", lambda request: requested.append(request.resource_type))
    page.set_content(f'<iframe src="{daemon.url}/"></iframe><a href="{daemon.url}/">Open</a>')
    # A frame that had been let in would have asked for its script before the page finished loading.
    assert "script" not in requested
    page.click("a")
    page.wait_for_url(f"{daemon.url}/**")
    assert "AnswerSift" in page.title()
    assert "script" in requested
