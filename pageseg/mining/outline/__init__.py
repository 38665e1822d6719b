"""A page reduced to its regions and chunks of text, from HTML or from a captured layout."""

from pageseg.dom.cues import Cue
from pageseg.mining.outline.layout_read import outline_of_layout
from pageseg.mining.outline.model import Chunk, Outline, Region, Run, fingerprint
from pageseg.mining.outline.readers import outline_of_html

__all__ = ["Chunk", "Cue", "Outline", "Region", "Run", "fingerprint", "outline_of_html", "outline_of_layout"]
