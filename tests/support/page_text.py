"""What a page says, as the server sends it."""

import html
import re


def text_of(server, path, language="en", status=200):
    reply = server.http.get(path, headers={"Accept-Language": language})
    assert reply.status_code == status
    main = re.search(r"<main.*</main>", reply.text, re.DOTALL)[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", main)).split())
