// Content scripts cannot be modules. A module runs once, so injecting this again only resumes a stopped page.
import(chrome.runtime.getURL("content/start.js")).then(({ resume }) => resume());
