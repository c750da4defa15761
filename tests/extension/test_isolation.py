import pytest

from tests.support import browsers


def test_a_browser_whose_rules_let_a_name_through_is_refused(monkeypatch):
    # The one name let through leads to loopback, so this browser too reaches no other host.
    leaky = [flag.replace("rules=", "rules=MAP *.localhost 127.0.0.1, ") for flag in browsers.OFFLINE_FLAGS]
    monkeypatch.setattr(browsers, "OFFLINE_FLAGS", leaky)
    with pytest.raises(AssertionError, match="not cut off"), browsers.chromium():
        pass
