from django.core import checks

from mob.operations.checks import check_public_settings, root_objection
from pageseg.chromium import install_root_objection

checks.register(check_public_settings, checks.Tags.security, deploy=True)
install_root_objection(root_objection)
