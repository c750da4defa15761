import { showConnection } from "../shared/ui/connection-card.js";
import { byId } from "../shared/ui/dom.js";
import { showFeatureControls } from "../shared/ui/feature-controls.js";
import { showSite } from "./site.js";

byId("options").onclick = async () => {
  await chrome.runtime.openOptionsPage();
  window.close();
};
showConnection(byId("connection"));
void showFeatureControls(byId("features"));
void showSite();
