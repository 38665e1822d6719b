import pytest

from tests.support.data import ROOT


def serious_faults(tab):
    """What axe-core finds serious or critical on the open page."""
    found = [path for folder in (ROOT, *ROOT.parents) if (path := folder / "node_modules/axe-core/axe.min.js").exists()]
    if not found:
        pytest.skip("axe-core is absent: run `npm ci`")
    tab.evaluate(found[0].read_text() + "; null")
    violations = tab.evaluate("axe.run().then(result => result.violations)")
    return [
        (violation["id"], [node["html"][:120] for node in violation["nodes"][:3]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]
