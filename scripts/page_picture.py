"""Make the README's picture of a collection: its overview, and below it one of its events. It needs Chromium.

eventlight collect src/eventlight/cli/demo_news.jsonl --schema disasters --into news.db
eventlight view news.db --html news.html
python scripts/page_picture.py news.html --event 1 --credit "The demo's invented, model-written news."
"""

import base64
import html
import shutil
from argparse import ArgumentParser
from pathlib import Path

from playwright.sync_api import sync_playwright

OUTPUT = Path(__file__).parents[1] / "docs" / "page.png"
WIDTH, OVERVIEW_HEIGHT, EVENT_HEIGHT = 1540, 900, 850
STYLE = "body { margin: 0; font: 13px Inter, sans-serif; color: #565f73; } p { margin: 0 0 4px; } "
FRAME = "img { display: block; margin-bottom: 10px; border: 1px solid #c9cedb; border-radius: 8px; }"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path)
    parser.add_argument("--event", type=int, required=True, help="the id of the event to open")
    parser.add_argument("--credit", required=True, help="whose text it is")
    options, pictures = parser.parse_args(), []
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for address, height in (("", OVERVIEW_HEIGHT), (f"event={options.event}", EVENT_HEIGHT)):
            tab.set_viewport_size({"width": WIDTH, "height": height})
            tab.goto(f"{options.page.resolve().as_uri()}#{address}")
            tab.wait_for_selector("body[aria-busy=false]")
            pictures.append(f'<img src="data:image/png;base64,{base64.b64encode(tab.screenshot()).decode()}">')
        tab.goto("about:blank")
        tab.set_viewport_size({"width": WIDTH + 2, "height": 100})
        tab.set_content(f"<style>{STYLE}{FRAME}</style>{''.join(pictures)}<p>{html.escape(options.credit)}</p>")
        tab.screenshot(path=OUTPUT, full_page=True)


if __name__ == "__main__":
    main()
