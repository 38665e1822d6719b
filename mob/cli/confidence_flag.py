"""Which of a detector's blocks the commands that score take as a segmentation."""

import click

from mob.cli.value_types import NumberRange
from pageseg.formats.detections import DEFAULT_MIN_CONFIDENCE

min_confidence_option = click.option(
    "--min-confidence",
    type=NumberRange(0, 1),
    default=DEFAULT_MIN_CONFIDENCE,
    show_default=True,
    help="A detector's blocks below it count for mAP alone.",
)
