"""Learning a site's template from its pages, and removing it."""

from pageseg.mining.site_templates.content import main_content, own_text
from pageseg.mining.site_templates.content_render import render
from pageseg.mining.site_templates.template import Template
from pageseg.mining.site_templates.template_learn import learn_template

__all__ = ["Template", "learn_template", "main_content", "own_text", "render"]
