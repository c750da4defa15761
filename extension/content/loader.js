// Content scripts cannot be modules. A module runs once, so injecting this twice does no harm.
import(chrome.runtime.getURL("content/start.js"));
