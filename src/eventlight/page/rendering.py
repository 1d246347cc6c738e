"""Joining the templates, styles and scripts into one file."""

import base64
import hashlib
import html
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader

from eventlight.files import write_text
from eventlight.outputs import Writer

TEMPLATES = Path(__file__).with_name("templates")
SHARED_STYLES = ("theme", "frame", "overview")
SHARED_SCRIPTS = ("dom", "calendar", "search", "address", "frame", "keyboard", "types", "bars")
# Only the page's own script runs, and it loads nothing.
POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{}'; base-uri 'none'; form-action 'none'"


@dataclass(frozen=True, repr=False)
class Page:
    """As the last value of a notebook's cell, it displays there. `policy` is its content security policy."""

    html: str
    policy: str

    def save(self, path: str | Path, overwrite: bool = False) -> None:
        """Without `overwrite`, it replaces only an empty file, or a page of `view`'s that has not changed since."""
        self.write(Path(path).expanduser(), Writer("view", overwrite))

    def write(self, path: Path, writer: Writer) -> None:
        with writer.writing(path):
            write_text(path, self.html)

    def _repr_html_(self) -> str:
        style, allowed = "width:100%;height:720px;border:1px solid #ccc", "allow-scripts allow-downloads allow-popups"
        return f'<iframe sandbox="{allowed}" title="Events" style="{style}" srcdoc="{html.escape(self.html)}"></iframe>'


def rendered(
    kind: str, styles: Sequence[str], scripts: Sequence[str], data: Any, note: str = "", is_served: bool = False
) -> Page:
    """The scripts share one scope. Each uses at load time only what those before it define."""

    def joined(shared: Sequence[str], own: Sequence[str], suffix: str) -> str:
        names = [*(f"shared/{name}" for name in shared), *(f"{kind}/{name}" for name in own)]
        return "\n".join((TEMPLATES / f"{name}.{suffix}").read_text(encoding="utf-8") for name in names)

    script = f'\n"use strict";\n{{\n{joined(SHARED_SCRIPTS, scripts, "js")}}}\n'
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = POLICY.format(digest) + "; connect-src 'self'" * is_served
    environment = Environment(loader=PackageLoader("eventlight.page"), autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    parts = {"styles": joined(SHARED_STYLES, styles, "css"), "script": script, "policy": policy}
    return Page(environment.get_template(f"{kind}.html").render(parts, data=data, note=note), policy)
