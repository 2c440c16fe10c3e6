# As a plugin, so that one Chromium and one server last the whole run.
pytest_plugins = ["browser_tools"]
