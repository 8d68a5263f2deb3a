"""Settings for every test: seeded properties, and no quiet skip in CI."""

import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("deep", settings.get_profile("quick"), max_examples=2000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With TEXTABS_NO_SKIPS set, a test that lacks its data or its peer fails."""
    report = yield
    if report.skipped and os.environ.get("TEXTABS_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"skipped, though TEXTABS_NO_SKIPS is set: {report.longrepr}"
    return report
