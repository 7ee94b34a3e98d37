import htmlView from "./html_view.js";
import { listenForKeys } from "./keys.js";
import { initialize } from "./recover.js";

function render({ model, el }) {
  const ending = new AbortController();
  const removeHtml = htmlView.render({ model, el });
  // A view is rendered before it is put on the page.
  function attach() {
    const page = el.closest(".bl-page");
    if (page) listenForKeys(page, ending.signal);
    else if (!ending.signal.aborted) setTimeout(attach, 50);
  }
  attach();
  return () => {
    ending.abort();
    removeHtml();
  };
}

export default { initialize, render };
