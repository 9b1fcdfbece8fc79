import sys

from mtdisparity.cli import main

sys.exit(main())
