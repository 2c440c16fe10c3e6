# As a plugin, so that each browser and one server last the whole run.
pytest_plugins = ["browser_tools"]
