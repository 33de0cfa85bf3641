"""Entry point for `python -m web.builder`, which `build.sh` runs."""

import sys

from .cli import main

if __name__ == "__main__":
    sys.exit(main())
