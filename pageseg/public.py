"""The names that `from pageseg import …` gives. docs/library.md lists them, and they keep working in later releases."""

from pageseg.capture.browser import Browser
from pageseg.client.client import Client
from pageseg.client.errors import ApiError, JobFailed, PagesFailed, Unreachable, WaitTimeout
from pageseg.client.records import Capture, Collection, GroundTruth, Job, Page, Release, Run, Upload
from pageseg.consensus.fitting import fit_to_dom
from pageseg.consensus.flattening import flatten
from pageseg.consensus.fusion import fusion
from pageseg.consensus.majority import majority
from pageseg.consensus.result import VotedBlock
from pageseg.content import BlockContent, block_content
from pageseg.errors import InputError
from pageseg.files.html_text import decode_html
from pageseg.files.page_read import FilePage, read_pages
from pageseg.formats.data_set_read import read_data_set
from pageseg.formats.data_set_write import write_data_set
from pageseg.formats.exports import export
from pageseg.formats.folder import write_capture
from pageseg.formats.records import DataSet, LabelRecord, Notice, PageRecord, SegmentationRecord
from pageseg.formats.segmented_page import SegmentedPage, show
from pageseg.geometry import Block, Rect, coverage, hausdorff
from pageseg.layout import Layout, Node
from pageseg.limits import Limits
from pageseg.metrics import Score, bcubed
from pageseg.metrics.agreement import Agreement, agreement
from pageseg.metrics.correspondence import Correspondence, correspondence
from pageseg.metrics.experiment import Baseline, Results, evaluate
from pageseg.metrics.table import Table
from pageseg.mining.main_text.chunks import TextChunk
from pageseg.mining.main_text.extract import MainText, extract
from pageseg.mining.main_text.learned.given_model import load_text_model
from pageseg.rules import Problem, Rules, Verdict, check
from pageseg.segmenters import algorithms, segment, segment_tree
from pageseg.segmenters.labelled_tree import LabelledTree, TreeBlock
from pageseg.segmenters.learned.own_model import load_model, train
from pageseg.segmenters.vips import VisualBlock, block_tree
from pageseg.snapshot import Snapshot
from pageseg.sources import load_source
from pageseg.uses.block_hide import HiddenPage, hide
from pageseg.uses.diff import Change, Diff, diff
from pageseg.uses.html5 import Migration, migrate
from pageseg.uses.importance import RankedBlock, rank_blocks

__all__ = [
    "Agreement",
    "ApiError",
    "Baseline",
    "Block",
    "BlockContent",
    "Browser",
    "Capture",
    "Change",
    "Client",
    "Collection",
    "Correspondence",
    "DataSet",
    "Diff",
    "FilePage",
    "GroundTruth",
    "HiddenPage",
    "InputError",
    "Job",
    "JobFailed",
    "LabelRecord",
    "LabelledTree",
    "Layout",
    "Limits",
    "MainText",
    "Migration",
    "Node",
    "Notice",
    "Page",
    "PageRecord",
    "PagesFailed",
    "Problem",
    "RankedBlock",
    "Rect",
    "Release",
    "Results",
    "Rules",
    "Run",
    "Score",
    "SegmentationRecord",
    "SegmentedPage",
    "Snapshot",
    "Table",
    "TextChunk",
    "TreeBlock",
    "Unreachable",
    "Upload",
    "Verdict",
    "VisualBlock",
    "VotedBlock",
    "WaitTimeout",
    "agreement",
    "algorithms",
    "bcubed",
    "block_content",
    "block_tree",
    "check",
    "correspondence",
    "coverage",
    "decode_html",
    "diff",
    "evaluate",
    "export",
    "extract",
    "fit_to_dom",
    "flatten",
    "fusion",
    "hausdorff",
    "hide",
    "load_model",
    "load_source",
    "load_text_model",
    "majority",
    "migrate",
    "rank_blocks",
    "read_data_set",
    "read_pages",
    "segment",
    "segment_tree",
    "show",
    "train",
    "write_capture",
    "write_data_set",
]
