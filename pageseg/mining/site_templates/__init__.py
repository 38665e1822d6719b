"""Learning a site's template from its pages, and removing it."""

from pageseg.mining.main_text.content import main_content, own_text
from pageseg.mining.main_text.render import render
from pageseg.mining.main_text.template import Template
from pageseg.mining.site_templates.template_learn import learn_template

__all__ = ["Template", "learn_template", "main_content", "own_text", "render"]
