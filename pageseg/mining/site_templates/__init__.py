"""Learning a site's template from its pages, and removing it."""

from pageseg.mining.site_templates.content import main_content, own_text
from pageseg.mining.site_templates.learning import learn_template
from pageseg.mining.site_templates.rendering import render
from pageseg.mining.site_templates.template import Template

__all__ = ["Template", "learn_template", "main_content", "own_text", "render"]
