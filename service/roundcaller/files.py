"""Says where the schemas and the Foundry module are, in a wheel and in a checkout."""

from pathlib import Path

import msgspec

PACKAGE = Path(__file__).parent
# A wheel carries both folders inside the package; an editable install leaves them at the top of the checkout.
_ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]

SCHEMAS = _ROOT / "schemas"
MODULE = _ROOT / "foundry-module"
VERSION: str = msgspec.json.decode((MODULE / "module.json").read_bytes())["version"]
