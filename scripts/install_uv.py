"""Install uv into the directory argv[1], using only the standard library. The Makefile runs it."""

import hashlib
import os
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from urllib.request import urlopen

UV = "uv==0.14.0"
# Debian's python3 comes without pip, and pip runs straight from its wheel.
PIP_URL = (
    "https://files.pythonhosted.org/packages/81/58/"
    "267b69da183283de67d6f1567dca30b7725f556a5a96451a096e426097e4/pip-26.3.1-py3-none-any.whl"
)
PIP_SHA256 = "5a08f47025d7d2502ca1434017098ba9ad26ab253cbfde8065aa4accc0d22afb"


def download_pip(directory: Path) -> Path:
    with urlopen(PIP_URL, timeout=60) as response:
        content = response.read()
    if hashlib.sha256(content).hexdigest() != PIP_SHA256:
        sys.exit(f"{PIP_URL} does not have the expected checksum.")
    wheel = directory / "pip.whl"
    wheel.write_bytes(content)
    return wheel / "pip"


def main() -> int:
    with tempfile.TemporaryDirectory() as directory:
        pip = ["-m", "pip"] if find_spec("pip") else [str(download_pip(Path(directory)))]
        # --target leaves the system's packages alone, so a managed Python allows it.
        install = ["install", "--quiet", "--upgrade", "--no-user", "--target", sys.argv[1], UV]
        environment = {**os.environ, "PIP_ROOT_USER_ACTION": "ignore"}
        return subprocess.call([sys.executable, *pip, *install], env=environment)


if __name__ == "__main__":
    sys.exit(main())
