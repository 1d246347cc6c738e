"""The server's OpenAPI docs in a browser, which has no network."""

from tests.server.running import TOKEN, Held, serving


def test_a_route_can_be_tried_from_the_docs_with_the_token(show):
    (pipeline := Held()).go.set()
    with serving(pipeline=pipeline, token=TOKEN) as address:
        tab = show(address, "docs")
        tab.click(".auth-wrapper .authorize")
        tab.fill(".auth-container input", TOKEN)
        for button in (".modal-btn.authorize", ".btn-done", ".opblock-post .opblock-summary", ".try-out__btn"):
            tab.click(button)
        with tab.expect_response("**/extract") as sent:
            tab.click(".execute")
        assert sent.value.json()["documents"][0]["id"] == "a1"
