"""Loading the folder anew, as the browser's extensions page does."""

import pytest

from tests.extension.pages import BAR, expect, wait_until_drawn
from tests.support.browsers import extension_url

RELOAD = """async (extensionId) => {
  const api = chrome.developerPrivate;
  await api.updateProfileConfiguration({ inDeveloperMode: true });
  await api.updateExtensionConfiguration({ extensionId, errorCollection: true });
  await api.reload(extensionId, { populateErrorForUnpacked: true });
  const { installWarnings, manifestErrors, runtimeWarnings } = await api.getExtensionInfo(extensionId);
  return [...installWarnings, ...manifestErrors, ...runtimeWarnings];
}"""


@pytest.fixture
def reload_extension(paired_browser):
    """Returns the warnings that the extensions page shows."""
    extension = extension_url(paired_browser).split("/")[2]
    with paired_browser.new_page() as page:
        page.goto("chrome://extensions")
        yield lambda: page.evaluate(RELOAD, extension)


def test_chromium_has_no_warning_and_an_open_page_says_why_it_cannot_mark(visit, reload_extension):
    page = wait_until_drawn(visit())
    assert reload_extension() == []
    page.get_by_role("button", name="Not spam").click()
    expect(page.locator(BAR).get_by_role("note")).to_contain_text("Reload this page")
