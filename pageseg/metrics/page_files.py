"""A Webis JSON file with the node and edge files that lie beside it."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pageseg.errors import InputError
from pageseg.formats import folder, layout_json, webis, webis_nodes
from pageseg.formats.webis_pages import read_labelled
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.limits import DEFAULT_LIMITS
from pageseg.metrics import edges
from pageseg.metrics.atoms import EdgeImages

T = TypeVar("T")


@dataclass(frozen=True)
class PageFiles:
    path: Path
    page: webis.WebisPage

    def blocks(self, name: str | None = None) -> tuple[Block, ...]:
        """A segmentation by its name, which a file with only one does not need."""
        name = self._known(name)
        blocks = tuple(self.page.segmentations[name])
        if len(blocks) > DEFAULT_LIMITS.blocks:
            raise InputError(
                f'{self.path}: "{name}" has {len(blocks):,} blocks. Use at most {DEFAULT_LIMITS.blocks:,}.'
            )
        return blocks

    def assisted_by(self, name: str | None = None) -> tuple[str, ...]:
        """The segmenters from whose blocks that segmentation began."""
        return self.page.assisted_by.get(self._known(name), ())

    def layout(self) -> Layout | None:
        if (nodes := self._beside(folder.NODES)) is not None:
            return webis_nodes.read(nodes, self._beside(folder.TEXTS), self.page.width, self.page.height)
        stored = self._beside(folder.LAYOUT)
        return None if stored is None else layout_json.read(stored)

    def edge_images(self, *, make: bool = False) -> EdgeImages:
        """The stored edge images. With `make`, the missing ones are made from the screenshot, if there is one."""
        images = {
            edge_type: edges.read_edge_image(data, name)
            for edge_type, name in folder.EDGE_IMAGES.items()
            if (data := self._beside(name)) is not None
        }
        if make and len(images) < len(edges.EDGE_TYPES) and (screenshot := self._beside(folder.SCREENSHOT)):
            return edges.make_edge_images(screenshot) | images
        return images

    def known_types(self, by_type: dict[str, T]) -> dict[str, T]:
        """Leaves out `chars` where `nodes.csv` has no `nodes-texts.csv` beside it."""
        counted = self.path.with_name(folder.TEXTS).is_file() or not self.path.with_name(folder.NODES).is_file()
        return {name: value for name, value in by_type.items() if counted or name != "chars"}

    def _beside(self, name: str) -> bytes | None:
        return folder.read_file(self.path.with_name(name))

    def _known(self, name: str | None) -> str:
        names = list(self.page.segmentations)
        if name is None and len(names) == 1:
            return names[0]
        if name in names:
            return str(name)
        if not names:
            raise InputError(f"{self.path} holds no segmentation. Give a file that does.")
        problem = "has several segmentations" if name is None else f'has no segmentation named "{name}"'
        raise InputError(f"{self.path} {problem}. Name one of: {', '.join(names[:30])}.")


def read_page_files(path: Path, *, labelled: bool = False) -> PageFiles:
    """With `labelled`, the blocks have the labels that an import would give them."""
    with path.open("rb") as file:
        data = file.read(DEFAULT_LIMITS.upload_bytes + 1)
    if len(data) > DEFAULT_LIMITS.upload_bytes:
        raise InputError(f"{path} is over {DEFAULT_LIMITS.upload_bytes // 2**20} MB. Give the file of one page.")
    # Plain Webis JSON may hold only the top level of a tree.
    if not labelled and not (page := webis.read(data, str(path))).nested_blocks:
        return PageFiles(path, page)
    return PageFiles(path, read_labelled(data, path))
