from tests.support.browsers import chromium, service_worker


def loaded_manifest(folder):
    """The manifest as the extension's running worker sees it, which it does only if every import loads."""
    with chromium(folder) as context:
        worker = service_worker(context)
        return worker.evaluate("chrome.runtime.getManifest()")
