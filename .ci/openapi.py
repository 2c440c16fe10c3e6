"""Print the server's OpenAPI document."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from hfv.web.app import create_app
from hfv.web.settings import Settings

with TemporaryDirectory() as folder:
    app = create_app(Settings(Path(folder)))
    print(json.dumps(app.openapi()))
    app.state.db.close()
