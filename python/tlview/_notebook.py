"""The viewer as a notebook's output."""

import base64
import html
from dataclasses import dataclass

# The viewer keeps its place in its address, so it needs one: a blob has, and a srcdoc has not.
LOADER = """<!doctype html><body style="margin:0">
<iframe title="tlview" allow="clipboard-write"
  style="position:fixed;width:100%;height:100%;border:0"></iframe>
<script>
const bytes = Uint8Array.from(atob("PAGE"), (character) => character.charCodeAt(0));
document.querySelector("iframe").src = URL.createObjectURL(new Blob([bytes], {type: "text/html"}));
</script>"""


@dataclass(frozen=True, repr=False)
class Viewer:
    """A page that `tlview html` wrote. A notebook shows it as the value of a cell."""

    page: bytes
    height: int

    def __repr__(self) -> str:
        return "<tlview's viewer, which a trusted notebook shows here>"

    def _repr_html_(self) -> str:
        loader = html.escape(LOADER).replace("PAGE", base64.b64encode(self.page).decode())
        return (
            f'<iframe title="tlview" allow="clipboard-write" srcdoc="{loader}" '
            f'style="width:100%;height:{self.height:d}px;border:1px solid #8884"></iframe>'
            "<p><small>This output holds the whole log, unredacted. "
            "Clear it before you share the notebook.</small></p>"
        )
