"""A log as a notebook's output."""

import base64
import html
import re
import sys
from dataclasses import dataclass

# The viewer keeps its place in its address, so it needs one: a blob has, and a srcdoc has not.
LOADER = """<!doctype html><body style="margin:0">
<iframe title="tlview" allow="clipboard-write"
  style="position:fixed;width:100%;height:100%;border:0"></iframe>
<script>
const bytes = Uint8Array.from(atob("PAGE"), (character) => character.charCodeAt(0));
document.querySelector("iframe").src = URL.createObjectURL(new Blob([bytes], {type: "text/html"}));
</script>"""


# An untrusted notebook loses the frame and the style, which leaves the findings in view.
OUTPUT = """<style>iframe.tlview ~ .tlview-text {{ display: none }}</style>
<iframe class="tlview" title="tlview" allow="clipboard-write" srcdoc="{loader}"
  style="width:100%;height:{height:d}px;border:1px solid #8884"></iframe>
<div class="tlview-text">{findings}
<p>Trust this notebook, or run the cell again, for the viewer.</p></div>
<p><small>This output holds the whole log, unredacted.
Clear it before you share the notebook.</small></p>"""


def as_html(text: str) -> str:
    return f'<pre style="white-space:pre-wrap">{html.escape(text)}</pre>'


def with_cell_names(text: str) -> str:
    """A kernel compiles each cell under a temporary file's name, which means nothing to users."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if not hasattr(getattr(shell, "compile", None), "format_code_name"):
        return text
    for path in set(re.findall(r"(?m)^ *(\S.*ipykernel_\d+[/\\]\d+\.py)", text)):
        if shell and (name := shell.compile.format_code_name(path)):
            folder, file = re.split(r"(?=\d+\.py$)", path, maxsplit=1)
            place = rf"(?:{re.escape(folder)}|\b){re.escape(file)}:"
            text = re.sub(place, f"{' '.join(name)}, line ", text)
    return text


@dataclass(frozen=True, repr=False)
class Viewer:
    """A page that `tlview html` wrote. A notebook shows it as the value of a cell."""

    page: bytes
    height: int
    findings: str = ""

    def __repr__(self) -> str:
        return self.findings or "<tlview's viewer, which a trusted notebook shows here>"

    def _repr_html_(self) -> str:
        loader = html.escape(LOADER).replace("PAGE", base64.b64encode(self.page).decode())
        return OUTPUT.format(loader=loader, height=self.height, findings=as_html(self.findings))
