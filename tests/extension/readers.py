"""One way to use either browser as a reader does, so that each test runs in both."""

from contextlib import contextmanager

from selenium.webdriver import ActionChains, Keys

from tests.extension.pages import tell_tab
from tests.support.browsers import EXTENSION, chromium, extension_url, serve
from tests.support.daemon import pair_chromium, pair_firefox, wait_for
from tests.support.firefox import ADDON_ID, ORIGIN, firefox, in_browser

# Plain HTTP, as many forums are, where a page has no clipboard or lock API.
URL = "http://build.stackexchange.com/questions/7/node"
SIZE = {"width": 1000, "height": 700}
# The visible parts of our widgets with a name, inside `scope`, that hold some words.
PARTS = """([scope, name, words]) => [...document.querySelectorAll(`${scope} answersift-ui`)]
  .flatMap((host) => [...host.shadowRoot.querySelectorAll(`[part~=${name}]`)])
  .filter((part) => part.checkVisibility() && `${part.ariaLabel} ${part.textContent}`.includes(words))"""
FOCUSED = """() => {
  const part = document.activeElement.shadowRoot?.activeElement;
  return part ? `${part.ariaLabel ?? ""} ${part.textContent}` : "";
}"""
RESET = """async () => {
  await (await import("/content/marks.js")).clearMarks();
  await (await import("/shared/settings.js")).saveSettings({ view: {} });
}"""

INJECT = """async (url) => {
  const [{ id }] = await chrome.tabs.query({ url });
  await (await import("/shared/sites.js")).runInTab(id);
}"""


class Reader:
    def until(self, script, argument=None):
        return wait_for(lambda: self.run(script, argument), f"{script} of {argument}", 60)

    def texts(self, name, scope="body"):
        return self.run(f"(query) => ({PARTS})(query).map((part) => part.textContent)", [scope, name, ""])

    def sees(self, name, words="", scope="body"):
        return self.until(f"(query) => ({PARTS})(query).length", [scope, name, words])

    def click(self, name, words="", scope="body"):
        self.sees(name, words, scope)
        self.click_at(f"(query) => ({PARTS})(query)[0]", [scope, name, words])

    def click_at(self, find, argument=None):
        """Click with the pointer on an element or range."""
        middle = f"""(argument) => {{
          const target = ({find})(argument);
          target.scrollIntoView?.({{ block: "nearest" }});
          const [{{ x, y, width, height }}] = target.getClientRects();
          return [Math.round(x + width / 2), Math.round(y + height / 2)];
        }}"""
        self.click_point(*self.run(middle, argument))

    def shows(self, post):
        return self.run("(post) => document.querySelector(`#${post} p`).checkVisibility()", post)

    def waits_to_show(self, post, shown=True):
        wait_for(lambda: self.shows(post) == shown, f"{post} to {'open' if shown else 'fold'}", 60)

    def arrives_at(self, selector):
        in_view = """(selector) => {
          const element = document.querySelector(selector);
          const { top } = element.getBoundingClientRect();
          return element.contains(document.activeElement) && top > 0 && top < innerHeight * 0.6;
        }"""
        self.until(in_view, selector)

    def tab_to(self, words):
        for _ in range(100):
            self.press("Tab")
            if words in self.run(FOCUSED):
                return
        raise AssertionError(f"The keyboard never reaches {words!r}")

    def open(self, html, suffix=""):
        self.visit(URL + suffix, html)
        self.sees("bar")
        return self


class ChromiumReader(Reader):
    def __init__(self, context):
        self.page = context.new_page()
        self.run = self.page.evaluate
        self.press = self.page.keyboard.press
        self.click_point = self.page.mouse.click

    def visit(self, url, html):
        self.page.goto("about:blank")
        serve(self.page, url, html)
        self.page.goto(url)

    def reset(self):
        self.page.set_viewport_size(SIZE)
        self.page.goto(extension_url(self.page.context, "options/options.html"))
        self.run(RESET)

    def narrow(self, width):
        self.page.set_viewport_size({**SIZE, "width": width})

    def paste(self):
        self.press("ControlOrMeta+v")

    def shortcut(self, name):
        tell_tab(self.page, {"type": "command", "name": name})

    def inject_again(self):
        with self.page.context.new_page() as options:
            options.goto(extension_url(self.page.context, "options/options.html"))
            options.evaluate(INJECT, URL)

    def stop_background(self):
        devtools = self.page.context.new_cdp_session(self.page)
        states = []
        devtools.on("ServiceWorker.workerVersionUpdated", lambda update: states.append(str(update)))
        devtools.send("ServiceWorker.enable")
        states.clear()
        devtools.send("ServiceWorker.stopAllWorkers")
        wait_for(
            lambda: self.run("1") and any("'stopped'" in state for state in states), "the worker to stop"
        )


class FirefoxReader(Reader):
    EXTENSION = f"WebExtensionPolicy.getByID('{ADDON_ID}').extension"

    def __init__(self, driver, pages):
        self.driver = driver
        self.pages = pages

    def run(self, script, argument=None):
        return self.driver.execute_script(f"return ({script})(arguments[0])", argument)

    def press(self, key):
        ActionChains(self.driver).send_keys(getattr(Keys, key.upper())).perform()

    def click_point(self, x, y):
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def visit(self, url, html):
        self.driver.get("about:blank")
        self.pages[url.partition("#")[0]] = (html, {"Cache-Control": "no-store"})
        self.driver.get(url)

    def reset(self):
        self.driver.set_window_size(SIZE["width"], SIZE["height"] + 90)
        self.driver.get(f"{ORIGIN}/options/options.html")
        self.driver.execute_script(f"return ({RESET})()")

    def narrow(self, width):
        # Firefox's window has a least width, but the page's pane has none.
        style = "gBrowser.selectedBrowser.style.maxWidth = arguments[0]"
        in_browser(self.driver, style, f"{width}px")

    def paste(self):
        ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()

    def shortcut(self, name):
        in_browser(self.driver, f"{self.EXTENSION}.shortcuts.onCommand(arguments[0])", name)

    def inject_again(self):
        tab = self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")
        self.driver.get(f"{ORIGIN}/options/options.html")
        self.run(INJECT, URL)
        self.driver.close()
        self.driver.switch_to.window(tab)

    def stop_background(self):
        in_browser(
            self.driver, f"return {self.EXTENSION}.terminateBackground({{disableResetIdleForTest: true}})"
        )


@contextmanager
def paired_reader(browser, daemon):
    if browser == "chromium":
        with chromium(EXTENSION) as context:
            pair_chromium(context, daemon)
            yield ChromiumReader(context)
    else:
        pages = {}
        with firefox(pages) as driver:
            pair_firefox(driver, daemon, ORIGIN)
            yield FirefoxReader(driver, pages)
